// A match, for a player or a watcher.
import { html, write } from "../dom.js";
import { showInTab, sound } from "../frame/attention.js";
import { closeDialog } from "../frame/dialog.js";
import { confetti } from "../frame/ending.js";
import { help } from "../frame/help.js";
import { t } from "../frame/texts.js";
import { playFrom, pointName, stepsOf } from "../pitch/rules.js";
import { controls, newTurns } from "./controls.js";
import { Draft, readGame } from "./draft.js";
import { Bar, clockFace, timeLeft } from "./players.js";

/** @import { Connection } from "../frame/connection.js" */
/** @import { Frame } from "../frame/frame.js" */
/** @import { Game } from "../pitch/rules.js" */
/** @import { MatchState, Result } from "../protocol.js" */

// How long a series shows a game's end. The next game's clock is running, so a touch cuts it short.
const INTERVAL_MS = 2500;
// When my turn comes while I am trying a line, a touch this soon after was meant for that line.
const GUARD_MS = 400;

/** @type {(frame: Frame, connection: Connection) => (state: MatchState) => void} */
export function start(frame, connection) {
  /** @type {MatchScreen | undefined} */
  let screen;
  return (state) => (screen ??= new MatchScreen(frame, connection, state)).receive(state);
}

class MatchScreen {
  #bars = [new Bar(), new Bar()];
  #terms = html("p", { class: "terms" });
  /** When the state came, by the wall clock: that runs on while a phone sleeps. */
  #received = 0;
  /** The game that is over, and is on show. @type {{game: Game, result: Result} | null} */
  #ended = null;
  /** Whether its last turn is still being animated, so that its result is not shown yet. */
  #rolling = false;
  #guarded = false;
  /** The mover's time at the last tick. */
  #left = Infinity;
  #frame;
  #connection;
  #draft;
  #pitch;

  /** @param {Frame} frame @param {Connection} connection @param {MatchState} state */
  constructor(frame, connection, state) {
    this.#frame = frame;
    this.#connection = connection;
    const draft = this.#draft = new Draft(state, connection, (text) => {
      if (text) frame.say(text);
      this.#show();
    });
    this.#pitch = frame.addPitch({
      draw: (steps) => (draft.draw(steps), this.#show()),
      lift: (steps, finished) => {
        const { pitch, ball } = playFrom(draft.game.position, steps).position;
        if (finished && draft.real) draft.finish();
        else frame.announce(t("ball", { point: pointName(pitch, ball) }));
        this.#show();
      },
      undo: () => {
        const { me, version } = draft.state, begun = draft.game.turns.at(-1)?.complete === false;
        if (begun && me.may.includes("undo")) this.#request("undo", { version });
      },
    });
    frame.top.append(this.#bars[0].element);
    frame.bottom.append(this.#bars[1].element);
    frame.panel.append(this.#terms, ...help());
    frame.onFlip = () => this.#show();
    frame.stage.addEventListener("pointerdown", () => this.#endInterval());
    addEventListener("keydown", () => this.#endInterval());
    setInterval(() => this.#tick(), 100);
    draft.recover();
  }

  /** @param {MatchState} state */
  receive(state) {
    const draft = this.#draft, { state: was, game: before, real: wasReal } = draft;
    const first = !this.#received, trying = !wasReal && (draft.steps || this.#pitch.touched);
    this.#received = Date.now();
    draft.follow(state);
    if (trying && draft.real) {
      this.#guarded = true;
      setTimeout(() => (this.#guarded = false, this.#show()), GUARD_MS);
    }

    const sameMatch = !first && state.match === was.match, { result, previous } = state;
    const next = sameMatch && state.number > was.number && !result && previous;
    const ended = next
      ? { game: readGame(state.pitch, next.game), result: next.result }
      : result && { game: draft.game, result };
    const justEnded = ended && sameMatch && !was.result;
    if (ended || was.result || !sameMatch) this.#ended = ended;
    const known = sameMatch && (next || state.number === was.number) ? before : null;
    for (const line of newTurns(state, known, ended?.game ?? draft.game, this.#flipped)) {
      this.#frame.announce(line);
    }
    if (sameMatch && !ended && was.takeback && was.takeback === state.me.side && !state.takeback) {
      const gained = stepsOf(draft.game).length - stepsOf(before).length;
      if (gained <= 0) this.#frame.say(gained ? t("takebackAccepted") : t("takebackDeclined"));
    }
    if (justEnded) this.#celebrate(ended);
    else if (!first && draft.real && !wasReal) sound("turn");
    if (!first && !sameMatch) closeDialog();
    this.#show();
  }

  get #flipped() {
    return this.#frame.flipped !== (this.#draft.state.me.side === "second");
  }

  /** @param {{game: Game, result: Result}} ended */
  async #celebrate(ended) {
    const { winner, title, lines } = ended.result, { side } = this.#draft.state.me;
    closeDialog();
    this.#rolling = true;
    this.#show();
    await this.#pitch.atRest();
    this.#rolling = false;
    this.#show();
    this.#frame.announce([title, ...lines].join(". "));
    const lost = !winner || side && side !== winner;
    sound(lost ? "lost" : "won");
    if (!lost && this.#ended) confetti(this.#frame.stage, winner);
    setTimeout(() => this.#ended === ended && this.#endInterval(), INTERVAL_MS);
  }

  #endInterval() {
    if (!this.#ended || this.#draft.state.result) return;
    this.#ended = null;
    this.#show();
  }

  /** @param {string} type @param {object} [fields] */
  async #request(type, fields) {
    const { match } = this.#draft.state;
    const { text, link } = await this.#connection.request({ type, match, ...fields });
    if (link) location.hash = link;
    if (text) this.#frame.say(text);
  }

  #show() {
    const draft = this.#draft, { state, steps, real, phase } = draft, frame = this.#frame;
    const ended = this.#ended, flipped = this.#flipped, game = ended?.game ?? draft.game;
    const idle = ended || phase === "sent" || this.#guarded;
    this.#pitch.show({
      game,
      steps,
      flipped,
      input: idle ? null : real ? "turn" : "line",
      trial: !real,
      over: Boolean(ended),
      suggestions: steps || ended ? [] : state.vote?.proposals,
    });

    const mover = state.result ? null : draft.game.position.side;
    this.#bars.forEach((bar, n) => bar.show(state, flipped ? "second" : "first", !n, mover));
    const shown = this.#rolling ? null : ended?.result;
    const view = controls(draft, {
      request: (type, fields) => this.#request(type, fields),
      send: (steps) => (draft.send(steps), this.#show()),
      undo: () => this.#pitch.undo(),
      reset: () => (draft.draw(""), this.#show()),
    });
    frame.show({
      ...view,
      look: state.look,
      calling: real && phase !== "sent",
      mood: shown?.winner ?? (steps && !real && "plan"),
      ending: shown && {
        ...shown,
        cheer: shown.how === "goal" ? t("goal") : undefined,
        lines: shown.lines.filter((line) => line !== t("goal")),
        low: game.position.ball[1] < state.pitch.length / 2 !== flipped,
      },
    });
    frame.menu = {
      lines: [state.terms],
      buttons: [state.chat && { label: t("chat"), href: state.chat }],
    };
    write(this.#terms, state.terms);
    const calling = real && !state.me.backs;
    showInTab(calling ? t("yourTurn") : state.result?.title ?? state.status, calling);
    this.#tick();
  }

  #tick() {
    const { state, steps, real } = this.#draft, { clock, vote } = state;
    const passed = Math.max(0, Date.now() - this.#received) / 1000;
    for (const bar of this.#bars) bar.tick(state, passed);
    if (vote?.closes != null && !steps && !state.result) {
      const time = clockFace(Math.max(0, vote.closes - passed), false);
      write(this.#frame.detail, t("voteCloses", { time }));
    }
    const left = (clock?.running && timeLeft(state, clock.running, passed)) ?? Infinity;
    if (!left && this.#left) this.#connection.check();
    if (clock && real && left < clock.warning && this.#left >= clock.warning && passed > 0.2) {
      sound("hurry");
      this.#frame.announce(t("hurry"));
    }
    this.#left = left;
  }
}
