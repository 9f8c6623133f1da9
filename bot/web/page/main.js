// Opens the link, and hands each state of its room to that kind's screen.
import { write } from "./dom.js";
import { Connection } from "./frame/connection.js";
import { setTexts, t } from "./frame/texts.js";

/** @import { Frame } from "./frame/frame.js" */
/**
 * A screen's module. It is given the frame once, and returns what shows a state.
 * @typedef {{start(frame: Frame, connection: Connection): (state: never) => void}} Screen
 */

/** @type {Record<string, () => Promise<Screen>>} */
const SCREENS = {
  explore: () => import("./explore/screen.js"),
  match: () => import("./match/screen.js"),
  puzzle: () => import("./puzzle/screen.js"),
};

const notice = /** @type {HTMLElement} */ (document.querySelector(".notice"));
/** @type {Frame | undefined} */
let frame;
/** @type {ReturnType<typeof load> | undefined} */
let loading;
/** @type {((state: never) => void) | undefined} */
let show;
let ended = false;

/** @param {string} room */
async function load(room) {
  try {
    return await Promise.all([import("./frame/frame.js"), SCREENS[room]()]);
  } catch (error) {
    // A browser does not fetch a module again that it has failed to load.
    explain(t("cutOff"));
    setTimeout(() => location.reload(), 5000);
    throw error;
  }
}

/** A page with nothing but a reason. @param {string} text */
function explain(text) {
  write(notice.children[0], t("title"));
  write(notice.children[1], text);
  frame?.close(notice);
}

const connection = new Connection(location.hash.slice(1), {
  opened({ room, language, texts }) {
    setTexts(language, texts);
    loading ??= load(room);
  },
  async state(state) {
    const modules = await loading;
    if (!modules || ended) return;
    if (!frame) notice.replaceWith((frame = new modules[0].Frame(connection)).element);
    show ??= modules[1].start(frame, connection);
    show(/** @type {never} */ (state));
    frame.warn("");
  },
  closed({ reason, retry, language, texts }) {
    ended = !retry;
    if (!frame) setTexts(language, texts);
    if (frame && retry) frame.warn(reason);
    else explain(reason);
  },
  cutOff: () => frame ? frame.warn(t("cutOff")) : explain(t("cutOff")),
});

// A new link in the same tab changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
