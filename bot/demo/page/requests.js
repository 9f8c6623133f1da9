// A request that fails is sent again, and the player is told. simcord would freeze in silence.
// That is safe: the server knows a repeated action by its id, and does it once.
import { node } from "./dom.js";

const PAUSE_MS = 1000;
const REPLACED_MS = 5000;
const TRIES_AFTER_A_FAULT = 3;
const notice = Object.assign(node("div"), { id: "trouble", role: "alert", hidden: true });
document.body.append(notice);
let failing = 0, givenUp = false;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function tell() {
  if (givenUp) return;
  notice.textContent = "The demo does not answer. Is it still running? Trying again…";
  notice.hidden = !failing;
}

function offerReload() {
  if (givenUp) return;
  givenUp = true;
  const reload = Object.assign(node("button", "", "Reload"), { onclick: () => location.reload() });
  notice.replaceChildren("This page has lost touch with the demo. ", reload);
  notice.hidden = false;
}

// Done on import, since simcord opens the page before the demo's own code starts.
const fetchOnce = window.fetch;
window.fetch = async (address, options) => {
  let failed = false, faults = 0;
  try {
    for (;;) {
      const response = await fetchOnce(address, options).catch(() => null);
      options?.signal?.throwIfAborted();
      if (response && (response.status < 500 || ++faults === TRIES_AFTER_A_FAULT)) {
        if (!response.ok && address === "/api/pages") offerReload();
        // The bot has replaced this picture. The last one stays up until the page hears of that.
        if (!response.ok && address.startsWith("/api/assets/")) await pause(REPLACED_MS);
        return response;
      }
      if (!failed) failing += 1;
      failed = true;
      tell();
      await pause(PAUSE_MS);
    }
  } finally {
    if (failed) failing -= 1;
    tell();
  }
};

export function watchRequests({ stuck }) {
  setInterval(() => stuck() && offerReload(), PAUSE_MS);
}
