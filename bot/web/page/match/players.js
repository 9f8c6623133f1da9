// The two bars: who plays, what they have won, and their clocks.
import { html, set, write } from "../dom.js";
import { t } from "../frame/texts.js";
import { opponent } from "../pitch/rules.js";

/** @import { MatchState, Side } from "../protocol.js" */

/**
 * Seconds on a side's clock, some time after the state came.
 * @type {(state: MatchState, side: Side, passed: number) => number | null}
 */
export function timeLeft({ clock }, side, passed) {
  if (!clock) return null;
  const used = clock.running === side ? Math.max(0, passed - clock.free) : 0;
  return Math.max(0, clock.left[side] - used);
}

/** As 2d 23h, 3:59:59, 4:59 or, at the very end, 0:09.9. @param {number} seconds */
export function clockFace(seconds, tenths = true) {
  /** @type {(n: number) => string} */
  const two = (n) => `${Math.floor(n)}`.padStart(2, "0");
  /** @type {(n: number, unit: string) => string} */
  const amount = (n, unit) =>
    Math.floor(n).toLocaleString(document.documentElement.lang, {
      style: "unit",
      unit,
      unitDisplay: "narrow",
    });
  const minutes = seconds / 60, hours = minutes / 60;
  if (hours > 24) return `${amount(hours / 24, "day")} ${amount(hours % 24, "hour")}`;
  if (hours >= 1) return `${Math.floor(hours)}:${two(minutes % 60)}:${two(seconds % 60)}`;
  const tenth = tenths && seconds < 10 ? `.${Math.floor(seconds * 10) % 10}` : "";
  return `${Math.floor(minutes)}:${two(seconds % 60)}${tenth}`;
}

export class Bar {
  #badge = html("span", { class: "badge", role: "img" });
  #name = html("bdi", { class: "name" });
  #here = html("span", { class: "here", role: "img", "aria-label": t("here"), title: t("here") });
  #wins = html("span", { class: "wins", role: "img" });
  #freeTime = html("b");
  #free = html("span", { class: "free", role: "timer" }, t("clockStarts"), this.#freeTime);
  #clock = html("span", { class: "clock", role: "timer" });
  #parts = [this.#badge, this.#name, this.#here, this.#wins, this.#free, this.#clock];
  element = html("div", {}, ...this.#parts);

  /**
   * @param {MatchState} state
   * @param {Side} bottom The side that attacks up the screen.
   * @param {boolean} upper Whether this is the bar above the pitch.
   * @param {Side | null} mover
   */
  show(state, bottom, upper, mover) {
    const side = this.side = upper ? opponent(bottom) : bottom;
    const { name, wins, here } = state.players[side];
    set(this.element, { class: `player ${side} ${side === mover ? "moving" : ""}` });
    set(this.#badge, { "aria-label": t(side) });
    write(this.#name, name);
    set(this.#here, { hidden: !here || side === state.me.side });
    set(this.#wins, { hidden: !state.series, "aria-label": t("wins", { count: wins }) });
    write(this.#wins, `${wins}`);
  }

  /** @param {MatchState} state @param {number} passed */
  tick(state, passed) {
    const left = this.side ? timeLeft(state, this.side, passed) : null;
    const short = left !== null && left < (state.clock?.warning ?? 0);
    set(this.#clock, { hidden: left === null, class: short ? "clock short" : "clock" });
    if (left !== null) write(this.#clock, clockFace(left));
    // Less than a second of it is lag that was given back.
    const free = state.clock && state.clock.running === this.side ? state.clock.free - passed : 0;
    set(this.#free, { hidden: free < 1 });
    if (free >= 1) write(this.#freeTime, clockFace(free, false));
  }
}
