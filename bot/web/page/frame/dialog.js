// A sheet over the page, for the menu or a question. One is open at a time.
import { html } from "../dom.js";
import { showButtons } from "./buttons.js";
import { t } from "./texts.js";

export function closeDialog() {
  document.querySelector("dialog")?.close();
}

/** @type {(name: string, ...content: Node[]) => HTMLDialogElement} */
export function openDialog(name, ...content) {
  closeDialog();
  const dialog = html("dialog", { "aria-label": name }, html("div", {}, ...content));
  dialog.onclick = (event) => void (event.target === dialog && dialog.close());
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks before something that cannot be undone. @type {(question: string, yes: string, act: () => void) => void} */
export function ask(question, yes, act) {
  const row = html("div", { class: "row" });
  showButtons(row, [
    { label: t("cancel"), press: closeDialog },
    { label: yes, kind: "danger", press: () => (closeDialog(), act()) },
  ]);
  openDialog(question, html("p", { class: "question" }, question), row);
}
