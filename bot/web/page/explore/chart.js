// The review's winning chances, turn by turn: the more of a side's colour, the better it stood.
import { set, svg } from "../dom.js";
import { t } from "../frame/texts.js";

/** @import { Review } from "./protocol.js" */

export class Chart {
  #cursor = svg("path", { class: "cursor" });

  /** @param {Review} review @param {(turn: number) => void} go */
  constructor({ chances, marks }, go) {
    const last = chances.length - 1, spots = chances.map((chance, n) => `${n} ${1 - chance}`);
    const spoken = chances.map((chance) => `${Math.round(100 * chance)}%`).join(", ");
    this.element = svg(
      "svg",
      {
        class: "chart",
        viewBox: `0 0 ${last} 1`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": t("chances", { chances: spoken }),
      },
      svg("path", { class: "area", d: `M0 1L${spots.join("L")}V1z` }),
      svg("path", { class: "even", d: `M0 .5H${last}` }),
      this.#cursor,
      ...Object.entries(marks).map(([turn, mark]) =>
        svg("path", { class: mark, d: `M${turn} ${0.9 - 0.8 * chances[+turn]}h0` })
      ),
    );
    this.element.onpointerdown = this.element.onpointermove = (event) => {
      const { x, width } = this.element.getBoundingClientRect();
      const share = Math.min(Math.max((event.clientX - x) / width, 0), 1);
      if (event.buttons) go(Math.round(share * last));
    };
  }

  /** @param {number} turn */
  point(turn) {
    set(this.#cursor, { d: `M${turn} 0V1` });
  }
}
