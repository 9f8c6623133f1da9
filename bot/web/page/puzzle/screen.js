// A puzzle. The server judges each turn, and sends a solution only once the puzzle is failed.
import { addStyles, html, write } from "../dom.js";
import { showInTab, sound } from "../frame/attention.js";
import { ICONS } from "../frame/buttons.js";
import { ask, closeDialog } from "../frame/dialog.js";
import { confetti } from "../frame/ending.js";
import { help } from "../frame/help.js";
import { t } from "../frame/texts.js";
import { readGame } from "../match/draft.js";
import { playFrom, pointName } from "../pitch/rules.js";

/** @import { Connection } from "../frame/connection.js" */
/** @import { Buttons, Frame } from "../frame/frame.js" */
/** @import { PuzzleState, Request } from "./protocol.js" */

const LENS = "M16 10a6 6 0 1 1-12 0 6 6 0 0 1 12 0zM14.5 14.5L21 21";

await addStyles(import.meta.resolve("./puzzle.css"));

/** @type {(frame: Frame, connection: Connection) => (state: PuzzleState) => void} */
export function start(frame, connection) {
  /** @type {PuzzleScreen | undefined} */
  let screen;
  frame.element.classList.add("puzzle");
  return (state) => (screen ??= new PuzzleScreen(frame, connection, state)).receive(state);
}

class PuzzleScreen {
  #steps = "";
  /** A whole turn that waits for "Play it" is "asking", and one that waits for the server "sent". */
  #phase = /** @type {"drawing" | "asking" | "sent"} */ ("drawing");
  #sides = html("p", { class: "terms" });
  #frame;
  #connection;
  #state;
  #game;
  #pitch;

  /** @param {Frame} frame @param {Connection} connection @param {PuzzleState} state */
  constructor(frame, connection, state) {
    this.#frame = frame;
    this.#connection = connection;
    this.#state = state;
    this.#game = readGame(state.pitch, state.game);
    this.#pitch = frame.addPitch({
      draw: (steps) => this.#draw(steps),
      lift: (_, finished) => finished ? this.#finish() : frame.announce(this.#ball),
      undo: () => this.#begun && this.#request({ type: "undo" }),
    });
    frame.panel.append(this.#sides, ...help());
    frame.onFlip = () => this.#show();
    frame.announce([state.title, state.detail, this.#ball].join(" "));
  }

  /** A state that comes again after a cut leaves the steps drawn. @param {PuzzleState} state */
  receive(state) {
    const was = this.#state, another = state.attempt !== was.attempt;
    this.#state = state;
    if (!another && state.version === was.version) return this.#show();
    this.#game = readGame(state.pitch, state.game);
    closeDialog();
    this.#draw("");
    this.#frame.announce([another ? state.title : "", state.detail, this.#ball].join(" "));
    if (another) return;
    if (state.stage === "solved") {
      sound("won");
      confetti(this.#frame.stage, "first");
    } else if (state.stage !== "solving") sound("lost");
  }

  get #position() {
    return playFrom(this.#game.position, this.#steps).position;
  }

  get #point() {
    return pointName(this.#state.pitch, this.#position.ball);
  }

  get #ball() {
    return t("ball", { point: this.#point });
  }

  get #loses() {
    return this.#position.outcome?.winner === "second";
  }

  /** Whether the pad has taken the first steps of this turn. */
  get #begun() {
    return this.#state.stage === "solving" && this.#game.turns.at(-1)?.complete === false;
  }

  /** @param {string} steps */
  #draw(steps) {
    this.#steps = steps;
    this.#phase = "drawing";
    this.#show();
  }

  #finish() {
    const { confirm } = this.#state;
    const asks = confirm === "every-turn" || confirm === "losing" && this.#loses;
    if (this.#phase === "drawing" && !asks) return this.#send();
    this.#phase = "asking";
    this.#show();
  }

  async #send() {
    const from = this.#state;
    this.#phase = "sent";
    this.#show();
    await this.#request({ type: "turn", steps: this.#steps });
    const { attempt, version } = this.#state;
    if (attempt !== from.attempt || version !== from.version) return;
    this.#phase = "asking";
    this.#show();
  }

  /** Each names what it saw, so it is safe to send again after a cut. @param {Request} request */
  async #request(request) {
    const { attempt, version } = this.#state;
    const leadsOn = request.type === "next" || request.type === "explore_puzzle";
    const named = { ...request, attempt, ...!leadsOn && { version } };
    const { text, stale, link } = await this.#connection.request(named, { again: true });
    if (link) location.hash = link;
    if (text && !stale) this.#frame.say(text);
  }

  #show() {
    const state = this.#state, { stage, solution } = state, frame = this.#frame;
    this.#pitch.show({
      game: this.#game,
      steps: solution || this.#steps,
      trial: Boolean(solution),
      input: stage === "solving" && this.#phase !== "sent" ? "turn" : null,
      over: stage !== "solving",
      flipped: frame.flipped,
    });
    write(frame.top, state.title);
    write(frame.bottom, state.score);
    write(this.#sides, state.sides);
    frame.show({
      status: this.#status(),
      detail: state.detail,
      buttons: this.#buttons(),
      look: state.look,
      mood: { solving: null, missed: "second", solved: "first", failed: "plan" }[stage],
    });
    frame.menu = { lines: [state.sides], buttons: [] };
    showInTab(state.title, false);
  }

  #status() {
    if (this.#phase === "sent") return t("sending");
    if (this.#phase === "asking") {
      return t(this.#loses ? "askLosing" : "askTurn", { point: this.#point });
    }
    const bouncing = playFrom(this.#game.position, this.#steps).turns[0]?.complete === false;
    return bouncing ? t("bounce") : this.#state.status;
  }

  /** @returns {Buttons} */
  #buttons() {
    const { stage, next, givingUp } = this.#state, undo = () => this.#pitch.undo();
    const reveal = () => ask(givingUp, t("giveUp"), () => this.#request({ type: "reveal" }));
    if (next.length) {
      const explore = () => this.#request({ type: "explore_puzzle" });
      const onward = next.map(({ which, label }, n) => ({
        label,
        kind: n ? "" : "primary",
        press: () => this.#request({ type: "next", which }),
      }));
      return [
        { label: t("explore"), icon: LENS, kind: "bare", press: explore },
        ...onward.reverse(),
      ];
    }
    if (stage === "missed") {
      const again = () => this.#request({ type: "again" });
      return [
        { label: t("giveUp"), press: reveal },
        { label: t("tryAgain"), kind: "primary", press: again },
      ];
    }
    if (this.#phase === "asking") {
      return [
        { label: t("cancel"), press: undo },
        { label: t("play"), kind: "primary", press: () => this.#send() },
      ];
    }
    const drawn = Boolean(this.#steps) && this.#phase !== "sent";
    return [
      { label: t("undo"), icon: ICONS.undo, press: (drawn || this.#begun) && undo },
      { label: t("reset"), icon: ICONS.reset, press: drawn && (() => this.#draw("")) },
      { label: t("giveUp"), icon: ICONS.resign, press: reveal },
    ];
  }
}
