// What a newcomer is told: how to draw a turn, and the rules.
import { html } from "../dom.js";
import { showButtons } from "./buttons.js";
import { closeDialog, openDialog } from "./dialog.js";
import { t } from "./texts.js";

/** How to draw a turn. */
export const help = () => [html("p", {}, t("help")), html("p", { class: "keys" }, t("keys"))];

/** The texts are those of `/rules`, with their marks for bold. @param {string} key */
const rule = (key) =>
  html("p", {}, ...t(key).split("**").map((part, n) => n % 2 ? html("b", {}, part) : part));

export function openRules() {
  const rings = ["ends", "bounces", "scores", "loses"].map((effect) =>
    html("li", { class: effect }, t(effect))
  );
  const row = html("div", { class: "row" });
  showButtons(row, [{ label: t("close"), kind: "primary", press: closeDialog }]);
  openDialog(
    t("rules"),
    ...["stepRule", "bounceRule", "goalRule", "trapRule"].map(rule),
    html("ul", { class: "rings" }, ...rings),
    row,
  );
}
