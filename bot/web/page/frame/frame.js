// What every screen has: a pitch between two bars, a status, a row of buttons, and a menu.
// Each part has a fixed place and size, so nothing that is put into one moves another.
import { html, set, write } from "../dom.js";
import { isPlain } from "../pitch/input.js";
import { PitchView } from "../pitch/pitch.js";
import { showInTab, sound, soundIsOn } from "./attention.js";
import { ICONS, showButtons } from "./buttons.js";
import { ask, closeDialog, openDialog } from "./dialog.js";
import { card } from "./ending.js";
import { help, openRules } from "./help.js";
import { choose, setting } from "./settings.js";
import { direction, t } from "./texts.js";

/** @import { Button } from "./buttons.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Ending } from "./ending.js" */
/** @import { Listener } from "../pitch/pitch.js" */
/** @typedef {(Button | null | false | undefined | "")[]} Buttons */

const TOAST_MS = 5000;

export class Frame {
  /** The bars above and below the pitch, for a screen to fill. */
  top = html("div", { class: "bar top" });
  bottom = html("div", { class: "bar bottom" });
  /** Beside the pitch, where there is room for it. */
  panel = html("div", { class: "panel" });
  stage = html("div", { class: "stage" });
  /** The status's second part, which a screen reader is not told of as it changes. */
  detail = html("span");
  /** Whether the player has turned the pitch round. */
  flipped = false;
  /** Called when they do. */
  onFlip = () => {};
  /** A screen's own entries in the menu, and its lines of text there. */
  menu = { buttons: /** @type {Buttons} */ ([]), lines: /** @type {string[]} */ ([]) };

  #status = html("b", { role: "status" });
  #buttons = html("div", { class: "row actions" });
  #warning = html("p", { class: "warning", role: "alert" });
  #toast = html("p", { class: "toast", role: "status" });
  #spoken = html("div", { class: "spoken", role: "log" });
  #toastTimer = 0;
  /** Whether the toast is about the last gesture, and so goes with the next. */
  #explaining = false;
  #look = "green";
  #ending = "";
  #connection;
  element = html("main", { class: "frame" });

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    const [menu, flip] = ["menu", "flip"].map((name) => html("div", { class: `corner ${name}` }));
    showButtons(menu, [{
      label: t("menu"),
      icon: ICONS.menu,
      kind: "bare",
      press: () => this.#openMenu(),
    }]);
    showButtons(flip, [{
      label: t("flip"),
      icon: ICONS.flip,
      kind: "bare",
      press: () => this.#flip(),
    }]);
    const status = html("p", { class: "status" }, this.#status, this.detail);
    this.stage.append(this.#toast);
    this.element.append(this.top, this.stage, this.bottom, status, this.#buttons);
    this.element.append(flip, menu, this.panel, this.#warning, this.#spoken);
    addEventListener("keydown", (event) => {
      if (!isPlain(event) || event.repeat) return;
      if (event.code === "KeyF") this.#flip();
      if (event.key === "Escape") this.stage.querySelector(".card")?.remove();
      // Enter presses the main button, unless it is pressing another.
      const free = !document.activeElement?.matches("button, a, [role=button]");
      const main = /** @type {HTMLElement | null} */ (this.#buttons.querySelector(".primary"));
      if (event.key === "Enter" && free) main?.click();
    });
  }

  /** Puts a pitch on the stage. @param {Omit<Listener, "describe" | "explain">} listener */
  addPitch(listener) {
    const pitch = new PitchView({
      ...listener,
      describe: (point, step, effect) => `${point}, ${direction(step)}, ${t(effect)}`,
      explain: (hitch) => {
        if (hitch || this.#explaining) this.say(hitch ? t(`hitch ${hitch}`) : "");
        this.#explaining = Boolean(hitch);
      },
    });
    this.stage.prepend(set(pitch.element, { "aria-label": t("pitch") }));
    return pitch;
  }

  /**
   * @param {object} view
   * @param {string} view.status
   * @param {string} [view.detail]
   * @param {Buttons} view.buttons
   * @param {string} [view.look] The chat's, which the player's own choice overrides.
   * @param {boolean} [view.calling] Whether the player is being waited for.
   * @param {string | null | false} [view.mood] The surround: "plan", or the side that has won.
   * @param {Ending | null | false} [view.ending]
   */
  show({ status, detail = "", buttons, look = this.#look, calling = false, mood, ending }) {
    write(this.#status, status);
    write(this.detail, detail);
    showButtons(this.#buttons, buttons);
    set(this.element, { "data-calling": calling });
    set(document.documentElement, { "data-mood": mood });
    this.#look = look;
    this.#applyLook();
    if (JSON.stringify(ending || null) !== this.#ending) {
      this.#ending = JSON.stringify(ending || null);
      this.stage.querySelector(".card")?.remove();
      if (ending) this.stage.append(card(ending));
    }
  }

  /** Shows a text over the pitch for a few seconds, clear of the ball. @param {string} text */
  say(text) {
    const ball = this.stage.querySelector("[data-ball]")?.getBoundingClientRect();
    const { top, height } = this.stage.getBoundingClientRect();
    if (text) this.#toast.classList.toggle("high", !!ball && ball.top > top + 0.6 * height);
    write(this.#toast, text);
    this.#explaining = false;
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => write(this.#toast, ""), TOAST_MS);
  }

  /** Shows a text over the upper bar until it is given an empty one. @param {string} text */
  warn(text) {
    write(this.#warning, text);
  }

  /** Tells a screen reader alone. @param {string} text */
  announce(text) {
    this.#spoken.append(html("p", {}, text));
    if (this.#spoken.children.length > 20) this.#spoken.firstChild?.remove();
  }

  /** Gives way to a page that says why the link has ended. @param {Element} notice */
  close(notice) {
    closeDialog();
    this.element.replaceWith(notice);
    set(document.documentElement, { "data-mood": null });
    showInTab("", false);
  }

  #flip() {
    this.flipped = !this.flipped;
    this.onFlip();
  }

  #applyLook() {
    const root = document.documentElement, look = setting("look") ?? this.#look;
    if (root.dataset.look === look) return;
    root.dataset.look = look;
    const content = getComputedStyle(root).getPropertyValue("--surround");
    for (const meta of document.getElementsByName("theme-color")) set(meta, { content });
  }

  #openMenu() {
    const list = html("div", { class: "list" });
    const revoke = async () => {
      const { text } = await this.#connection.request({ type: "revoke" });
      if (text) this.say(text);
    };
    const fill = () => {
      const paper = document.documentElement.dataset.look === "paper";
      showButtons(list, [
        {
          label: t("sound"),
          pressed: soundIsOn(),
          press: () => (choose("sound", soundIsOn() ? "off" : "on"), sound("turn"), fill()),
        },
        {
          label: t("paper"),
          pressed: paper,
          press: () => (choose("look", paper ? "green" : "paper"), this.#applyLook(), fill()),
        },
        { label: t("rules"), press: openRules },
        ...this.menu.buttons,
        {
          label: t("revoke"),
          press: () => ask(t("revoking"), t("revoke"), revoke),
        },
        { label: t("close"), kind: "primary", press: closeDialog },
      ]);
    };
    fill();
    const lines = this.menu.lines.map((line) => html("p", {}, line));
    openDialog(t("menu"), ...lines, ...help(), list);
  }
}
