// Choices that belong to this browser. One that forbids storage keeps them until the tab closes.

/** @type {Record<string, string>} */
const unstored = {};

/** @type {(name: string) => string | null} */
export function setting(name) {
  try {
    return unstored[name] ?? localStorage.getItem(`paper-soccer ${name}`);
  } catch {
    return null;
  }
}

/** @type {(name: string, value: string) => void} */
export function choose(name, value) {
  try {
    localStorage.setItem(`paper-soccer ${name}`, value);
  } catch {
    unstored[name] = value;
  }
}
