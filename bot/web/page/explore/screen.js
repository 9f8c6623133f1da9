// Explore: a game and its side lines, on which both sides can be moved.
import { addStyles, html } from "../dom.js";
import { showInTab } from "../frame/attention.js";
import { showButtons } from "../frame/buttons.js";
import { direction, t } from "../frame/texts.js";
import { readGame } from "../match/draft.js";
import { isPlain } from "../pitch/input.js";
import { ink } from "../pitch/lines.js";
import { play, playFrom, pointName, reverse } from "../pitch/rules.js";
import { Chart } from "./chart.js";
import { Moves } from "./moves.js";
import { playFromHere, share } from "./onward.js";

/** @import { Connection } from "../frame/connection.js" */
/** @import { Frame } from "../frame/frame.js" */
/** @import { Choice, ExploreState, Reply } from "./protocol.js" */

const ICONS = {
  back: "M15 5l-7 7 7 7",
  on: "M9 5l7 7-7 7",
  game: "M7 3v18M19 18c0-6-4-9-12-9m4-4L7 9l4 4",
  share: "M12 15V3L8 7m4-4l4 4M5 12v8h14v-8",
  play: "M7 4l13 8-13 8z",
};
const LETTERS = "ABC";

await addStyles(import.meta.resolve("./explore.css"));

/** How many turns two lines share. @type {(a: string[], b: string[]) => number} */
const shared = (a, b) => [...a, null].findIndex((turn, n) => turn !== b[n]);

/** @type {(frame: Frame, connection: Connection) => (state: ExploreState) => void} */
export function start(frame, connection) {
  /** @type {ExploreScreen | undefined} */
  let screen;
  return (state) => (screen ??= new ExploreScreen(frame, connection, state)).receive(state);
}

class ExploreScreen {
  /** The steps of a turn that is under way. */
  #steps = "";
  /** The engine's answers, by the steps that lead there. @type {Map<string, Choice[]>} */
  #choices = new Map();
  /** The requests that the engine is working on. @type {Set<string>} */
  #asked = new Set();
  #moves = new Moves((line, turn) => this.#go(line, turn));
  /** @type {Chart | undefined} */
  #chart;
  #title = html("div", { class: "row" });
  #advice = html("div", { class: "row advice" });
  #frame;
  #connection;
  #state;
  #line;
  #turn;
  #game;
  #pitch;

  /** @param {Frame} frame @param {Connection} connection @param {ExploreState} state */
  constructor(frame, connection, state) {
    this.#frame = frame;
    this.#connection = connection;
    this.#state = state;
    ({ line: this.#line, turn: this.#turn } = state.opened);
    this.#game = this.#replay();
    let touched = { point: "", steps: "" };
    this.#pitch = frame.addPitch({
      draw: (steps) => (this.#steps = steps, this.#show()),
      lift: (steps) => {
        // A tap that took no step may be on the end of one of the engine's turns.
        const tapped = steps === touched.steps && this.#shownChoices.find(
          (choice) => this.#endOf(choice) === touched.point,
        );
        touched = { point: "", steps: "" };
        if (tapped) this.#choose(tapped);
        else this.#play(steps);
      },
      undo: () => this.#back(),
    });
    frame.stage.addEventListener("pointerdown", ({ target }) => {
      const point = /** @type {Element} */ (target).closest("[data-point]");
      touched = { point: point?.getAttribute("data-point") ?? "", steps: this.#steps };
    }, true);
    addEventListener("keydown", (event) => isPlain(event) && this.#press(event.code));
    frame.element.classList.add("explore");
    frame.top.append(this.#title);
    frame.bottom.append(this.#advice);
    frame.panel.append(this.#moves.element);
    frame.menu.lines = [t("exploreHelp"), t("exploreKeys")];
    frame.onFlip = () => this.#show();
    showInTab(t("explore"), false);
  }

  /** @param {ExploreState} state */
  receive(state) {
    this.#state = state;
    if (state.review && !this.#chart) {
      this.#chart = new Chart(state.review, (turn) => this.#go(state.game.turns, turn));
      this.#title.replaceWith(this.#chart.element);
    }
    this.#show();
  }

  get #here() {
    return this.#line.slice(0, this.#turn);
  }

  /** Every step from the start, which is how a position is named. */
  get #path() {
    return this.#here.join("") + this.#steps;
  }

  get #shownChoices() {
    return this.#choices.get(this.#path) ?? [];
  }

  get #flipped() {
    return this.#frame.flipped !== (this.#state.side === "second");
  }

  #replay() {
    return readGame(this.#state.pitch, { ...this.#state.game, turns: this.#here });
  }

  /** @param {Choice} choice */
  #endOf({ steps }) {
    const { pitch, ball } = playFrom(this.#game.position, this.#steps + steps).position;
    return pointName(pitch, ball);
  }

  /** @param {string} steps */
  #spoken(steps) {
    return [...steps].map((step) => direction(this.#flipped ? reverse(step) : step)).join(", ");
  }

  /** @param {string} key */
  #press(key) {
    const choice = this.#shownChoices[+key.replace("Digit", "") - 1];
    if (choice) this.#choose(choice);
    else if (key === "Comma") this.#back();
    else if (key === "Period") this.#go(this.#line, this.#turn + 1);
    else if (key === "KeyB") this.#ask();
  }

  /** @param {string[]} line @param {number} turn */
  #go(line, turn, steps = "") {
    const before = this.#path;
    [this.#line, this.#turn, this.#steps] = [line, Math.min(Math.max(turn, 0), line.length), steps];
    this.#game = this.#replay();
    this.#show();
    const { turns, position: { pitch, ball } } = play(this.#game, steps), last = turns.at(-1);
    if (before === this.#path && !last) return;
    const told = last ? `${t(last.side)}: ${this.#spoken(last.steps)}. ` : "";
    this.#frame.announce(told + t("ball", { point: pointName(pitch, ball) }));
  }

  #back() {
    if (this.#steps) this.#pitch.undo();
    else this.#go(this.#line, this.#turn - 1);
  }

  /** Whole turns join a line, and the rest stays drawn. @param {string} steps */
  async #play(steps) {
    const { turns } = play(this.#game, steps), { game, lines } = this.#state;
    const whole = turns.filter((turn) => turn.complete).map((turn) => turn.steps);
    const holds = (/** @type {string[]} */ line) => shared(whole, line) === whole.length;
    const known = [this.#line, game.turns, ...lines].find(holds);
    this.#go(known ?? whole, whole.length, turns[whole.length]?.steps);
    if (known) return;
    const reply = await this.#request("play", { steps: whole.join("") }, true);
    if (reply.lines) this.receive({ ...this.#state, lines: reply.lines });
  }

  /** Someone who follows the engine's line wants its next turns too. @param {Choice} choice */
  #choose(choice) {
    this.#play(this.#steps + choice.steps);
    this.#ask();
  }

  async #ask() {
    const steps = this.#path, { outcome } = playFrom(this.#game.position, this.#steps).position;
    if (outcome || !this.#state.may.includes("best") || this.#asked.has(steps)) return;
    if (!this.#choices.has(steps)) {
      const { choices } = await this.#think(steps, "best", { steps });
      if (choices) this.#choices.set(steps, choices);
      this.#show();
    }
    const told = this.#shownChoices.map((choice, n) => `${LETTERS[n]}: ${choice.name}.`);
    if (steps === this.#path && told.length) this.#frame.announce(told.join(" "));
  }

  /** @param {string} about @param {string} type @param {object} [fields] */
  async #think(about, type, fields) {
    this.#asked.add(about);
    this.#show();
    const reply = await this.#request(type, fields);
    this.#asked.delete(about);
    return reply;
  }

  /** @param {string} type @param {object} [fields] @returns {Promise<Reply>} */
  async #request(type, fields, again = false) {
    /** @type {Reply} */
    const reply = await this.#connection.request({ type, ...fields }, { again });
    if (reply.text) this.#frame.say(reply.text);
    if (reply.link) location.hash = reply.link;
    return reply;
  }

  #show() {
    const { game: { turns: own }, lines, review, may, look } = this.#state;
    const steps = this.#steps, here = this.#here, turn = this.#turn, fork = shared(here, own);
    const { turns, position: { side, outcome } } = play(this.#game, steps);
    const suggestions = this.#shownChoices.map(({ steps }, n) => ({ steps, letter: LETTERS[n] }));
    const flipped = this.#flipped;
    this.#pitch.show({ game: this.#game, steps, flipped, suggestions, input: "line" });
    // The line on show may not have reached the server yet.
    this.#moves.show(this.#game.start, [own, ...lines, this.#line], review, here);
    this.#chart?.point(fork);
    this.#showAdvice(Boolean(outcome));

    /** @type {import("./onward.js").Send} */
    const send = async (type, fields) =>
      (await this.#request(type, { steps: here.join(""), ...fields })).ok;
    const aside = turn > fork && own.length > 0, bounces = turns.at(-1)?.complete === false;
    const canPlay = may.includes("computer") || may.includes("challenge");
    const mark = review?.marks[turn] ?? (review?.turningPoint === turn && "turningPoint");
    const place = own.length ? t("turnOf", { turn, turns: own.length }) : t("turn", { turn });
    this.#frame.show({
      status: outcome
        ? t(aside || !own.length ? "wouldWin" : "won", {
          side: t(outcome.winner),
          ending: t(`by ${outcome.termination}`),
        })
        : t(bounces ? "sideBounces" : "toMove", { side: t(side) }),
      detail: aside ? t("sideLine", { turn: fork + 1 }) : mark ? t(mark) : turn ? place : "",
      look,
      mood: aside && "plan",
      buttons: [
        {
          label: t("back"),
          icon: ICONS.back,
          kind: "bare",
          press: Boolean(turn || steps) && (() => this.#back()),
        },
        {
          label: t("forward"),
          icon: ICONS.on,
          kind: "bare",
          press: turn < this.#line.length && (() => this.#go(this.#line, turn + 1)),
        },
        own.length > 0 && {
          label: t("backToGame"),
          icon: ICONS.game,
          press: shared(this.#line, own) < this.#line.length && (() => this.#go(own, fork)),
        },
        may.includes("share") &&
        { label: t("share"), icon: ICONS.share, press: !steps && (() => share(send)) },
        canPlay && {
          label: t("playFromHere"),
          icon: ICONS.play,
          press: !steps && !outcome && (() => playFromHere(side, may, send)),
        },
      ],
    });
  }

  /** @param {boolean} over */
  #showAdvice(over) {
    const { may } = this.#state, choices = this.#shownChoices;
    const thinking = this.#asked.has(this.#path), reviewing = this.#asked.has("review");
    const review = async () => (await this.#think("review", "review"), this.#show());
    showButtons(this.#title, [
      may.includes("review") &&
      { label: t(reviewing ? "thinking" : "review"), press: !reviewing && review },
    ]);
    const focused = this.#advice.contains(document.activeElement);
    showButtons(
      this.#advice,
      choices.length
        ? choices.map((choice, n) => ({
          label: `${LETTERS[n]} · ${choice.label}`,
          name: `${LETTERS[n]}: ${choice.name}, ${this.#spoken(choice.steps)}`,
          kind: `choice ${ink(LETTERS[n])}`,
          press: () => this.#choose(choice),
        }))
        : [
          may.includes("best") && {
            label: t(thinking ? "thinking" : "best"),
            kind: "primary",
            press: !over && !thinking && (() => this.#ask()),
          },
        ],
    );
    // Its buttons replace each other, which would drop the keyboard's place.
    if (focused && !this.#advice.contains(document.activeElement)) {
      this.#advice.querySelector("button")?.focus();
    }
  }
}
