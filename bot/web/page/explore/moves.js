// The list of turns. A side line stands, indented, after the turn that it replaces.
import { html, set } from "../dom.js";
import { t } from "../frame/texts.js";
import { opponent, pointName, towards } from "../pitch/rules.js";

/** @import { Point, Position, Side } from "../pitch/rules.js" */
/** @import { Review } from "./protocol.js" */
/** @typedef {(line: string[], turn: number) => void} Go */

const SIGNS = { mistake: "?", blunder: "??" };
/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Moves {
  element = html("div", { class: "moves", role: "group", "aria-label": t("moves") });
  /** By the turns that lead there. @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  #drawn = "";
  /** @type {HTMLElement | undefined} */
  #current;
  #go;

  /** @param {Go} go */
  constructor(go) {
    this.#go = go;
    // Only the current turn is a stop for Tab, and the arrows lead on from it.
    this.element.onkeydown = (event) => {
      if (!KEYS[event.key]) return;
      event.preventDefault();
      const all = [...this.element.querySelectorAll("button")];
      all[all.findIndex((each) => each === this.#current) + KEYS[event.key]]?.click();
    };
  }

  /**
   * @param {Position} start
   * @param {string[][]} lines The game's own first.
   * @param {Review | null} review
   * @param {string[]} here
   */
  show(start, lines, review, here) {
    const focused = this.element.contains(document.activeElement);
    const drawn = JSON.stringify([lines, review]);
    if (drawn !== this.#drawn) {
      this.#drawn = drawn;
      this.#draw(start, lines, review);
    }
    const current = this.#buttons.get(here.join());
    if (!current || current === this.#current) return;
    if (this.#current) set(this.#current, { "aria-current": null, tabindex: -1 });
    this.#current = set(current, { "aria-current": "step", tabindex: 0 });
    if (focused) current.focus({ preventScroll: true });
    // Not `scrollIntoView`, which may move the page too.
    const { scrollTop, clientHeight } = this.element, { offsetTop, offsetHeight } = current;
    const least = offsetTop + offsetHeight - clientHeight;
    this.element.scrollTop = Math.min(Math.max(scrollTop, least), offsetTop);
  }

  /** @param {Position} start @param {string[][]} all @param {Review | null} review */
  #draw(start, all, review) {
    /** @type {(line: string[], turn: number, label: string, name: string, kind: string) => Node} */
    const button = (line, turn, label, name, kind) => {
      const made = html("button", { class: kind, tabindex: -1, "aria-label": name }, label);
      made.onclick = () => this.#go(line, turn);
      this.#buttons.set(line.slice(0, turn).join(), made);
      return made;
    };

    /**
     * The rest of lines that agree in their first `turn` turns. The first of them leads.
     * @type {(lines: string[][], turn: number, ball: Point, side: Side) => Node[]}
     */
    const branch = (lines, turn, ball, side) => {
      const [line] = lines = lines.filter((each) => each.length > turn);
      if (!line) return [];
      const end = [...line[turn]].reduce(towards, ball), point = pointName(start.pitch, end);
      const own = line === all[0], mark = own ? review?.marks[turn + 1] : undefined;
      const decides = own && review?.turningPoint === turn + 1;
      const name = [
        t(own ? "turn" : "sideTurn", { turn: turn + 1 }),
        t(side),
        point,
        mark && t(mark),
        decides && t("turningPoint"),
      ].filter(Boolean).join(", ");
      const label = `${turn + 1}. ${point}${mark ? SIGNS[mark] : ""}`;
      const others = [...new Set(lines.map((each) => each[turn]))].slice(1);
      const taking = (/** @type {string} */ steps) => lines.filter((each) => each[turn] === steps);
      const after = branch(taking(line[turn]), turn + 1, end, opponent(side));
      // What follows a game that was given up is a side line too.
      const beyond = own && line.length === turn + 1 && after.length;
      return [
        button(line, turn + 1, label, name, `${side} ${mark ?? ""} ${decides ? "decides" : ""}`),
        ...others.map((steps) => html("div", {}, ...branch(taking(steps), turn, ball, side))),
        ...beyond ? [html("div", {}, ...after)] : after,
      ];
    };

    this.#buttons.clear();
    const first = all.find((line) => line.length) ?? [];
    this.element.replaceChildren(
      button(first, 0, t("kickOff"), t("kickOff"), ""),
      ...branch(all, 0, start.ball, start.side),
    );
  }
}
