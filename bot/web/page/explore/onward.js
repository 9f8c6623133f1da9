// The dialogs of Share and Play from here.
import { html, write } from "../dom.js";
import { showButtons } from "../frame/buttons.js";
import { closeDialog, openDialog } from "../frame/dialog.js";
import { t } from "../frame/texts.js";

/** @import { Side } from "../pitch/rules.js" */
/** @typedef {(type: string, fields: object) => Promise<boolean>} Send Says whether it worked. */

const QUESTION_LENGTH = 200;
// A question that could not be posted is still there at the next try.
let unsent = "";

/** @param {Send} send */
export function share(send) {
  const input = html("input", { maxlength: QUESTION_LENGTH, value: unsent });
  const row = html("div", { class: "row" });
  const post = async () => {
    closeDialog();
    if (await send("share", { question: unsent = input.value })) unsent = "";
  };
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    post();
  };
  showButtons(row, [
    { label: t("cancel"), press: closeDialog },
    { label: t("share"), kind: "primary", press: post },
  ]);
  const question = html("label", { class: "asking" }, t("question"), input);
  openDialog(t("share"), html("p", { class: "question" }, t("shareHint")), question, row);
}

/** @type {(side: Side, may: string[], send: Send) => void} */
export function playFromHere(side, may, send) {
  const sides = html("div", { class: "row sides" }), list = html("div", { class: "list" });
  const you = html("p", {});
  /** @type {() => void} */
  const fill = () => {
    write(you, `${t("youPlay", { side: t(side) })} ${t("unrated")}`);
    showButtons(
      sides,
      /** @type {Side[]} */ (["first", "second"]).map((each) => ({
        label: t(each),
        name: t("youPlay", { side: t(each) }),
        kind: each,
        pressed: each === side,
        press: () => (side = each, fill()),
      })),
    );
  };
  fill();
  showButtons(list, [
    ...["computer", "challenge"].map((type) =>
      may.includes(type) && { label: t(type), press: () => (closeDialog(), send(type, { side })) }
    ),
    { label: t("cancel"), press: closeDialog },
  ]);
  const title = html("p", { class: "question" }, t("playFromHere"));
  openDialog(t("playFromHere"), title, you, sides, html("p", {}, t("whoWith")), list);
}
