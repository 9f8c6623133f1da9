// Rows of buttons that can be shown again and again without losing a press or the focus.
import { html, set, svg } from "../dom.js";

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {(() => unknown) | null | false} [press] Without it or `href`, the button is disabled.
 * @property {string} [href] Makes it a link, which opens in a new tab.
 * @property {string} [icon] An SVG path, stroked in a box of 24 by 24.
 * @property {string} [kind] Classes: "primary", "danger", or "bare" for an icon with no label.
 * @property {string} [name] What a screen reader says, if not the label.
 * @property {boolean} [pressed] Makes it a switch.
 */

export const ICONS = {
  undo: "M9 14L4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  reset: "M6 6l12 12M18 6L6 18",
  takeback: "M11 6l-7 6 7 6zM20 6l-7 6 7 6z",
  resign: "M6 21V4h12l-3 4 3 4H6",
  flip: "M8 20V4L4 8m4-4l4 4m4-4v16l-4-4m4 4l4-4",
  menu: "M4 7h16M4 12h16M4 17h16",
};

/** @type {WeakMap<Element, string>} */
const contents = new WeakMap();

/** @type {(row: Element, buttons: (Button | null | false | undefined | "")[]) => void} */
export function showButtons(row, buttons) {
  const shown = buttons.filter((button) => !!button);
  shown.forEach(({ label, press, href, icon, kind, name, pressed }, n) => {
    let element = /** @type {HTMLElement | undefined} */ (row.children[n]);
    const content = [label, icon, href].join();
    // A new element, so that a press that began on another button does not end on this one.
    if (!element || contents.get(element) !== content) {
      const made = href ? html("a", { href, target: "_blank", rel: "noreferrer" }) : html("button");
      if (icon) made.append(svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: icon })));
      made.append(html("span", {}, label));
      contents.set(made, content);
      const focused = element === document.activeElement;
      if (element) element.replaceWith(made);
      else row.append(made);
      if (focused && pressed !== undefined) made.focus();
      element = made;
    }
    const bare = kind?.includes("bare");
    set(element, {
      class: ["button", icon && "tool", kind].filter(Boolean).join(" "),
      title: bare && label,
      "aria-label": name ?? (bare && label),
      "aria-pressed": pressed?.toString(),
      "aria-disabled": !press && !href,
    });
    element.onclick = press ? () => void press() : null;
  });
  while (row.children.length > shown.length) row.lastChild?.remove();
}
