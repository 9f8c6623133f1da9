// What a tab has drawn and not yet played, so that it outlasts a reload. A phone's browser
// reloads a tab that has been in the background, unasked.

/** @typedef {{place: string, version: number, steps: string, phase: string}} Kept */

// By link, since the demo shows several in one tab.
const KEY = `paper-soccer steps ${location.hash}`;

/** @param {Kept | null} kept */
export function keep(kept) {
  try {
    if (kept) sessionStorage.setItem(KEY, JSON.stringify(kept));
    else sessionStorage.removeItem(KEY);
  } catch {
    // A browser may forbid storage, and then a reload starts the turn afresh.
  }
}

/** @returns {Kept | null} */
export function kept() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}
