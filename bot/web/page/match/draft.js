// The steps that are drawn on the page: a turn on its way to the server, or a line being tried.
import { newGame, play, playFrom, stepsOf } from "../pitch/rules.js";
import { keep, kept } from "./kept-steps.js";

/** @import { Connection } from "../frame/connection.js" */
/** @import { Game, MatchState, Pitch } from "../protocol.js" */

/** @type {(pitch: Pitch, game: Game) => import("../pitch/rules.js").Game} */
export const readGame = (pitch, { ball, side, lines, turns }) =>
  play(newGame(pitch, { ball, side, kept: lines }), turns.join(""));

/** Where the match stands. Unlike its version, this changes only with the pitch. */
const place = (/** @type {MatchState} */ state) =>
  `${state.match} ${state.number} ${state.game.turns.join("")}`;

export class Draft {
  steps = "";
  /** A whole turn that waits for "Play it" is "asking", and one that waits for the server "sent". */
  phase = /** @type {"drawing" | "asking" | "sent"} */ ("drawing");
  #connection;
  #changed;

  /**
   * @param {MatchState} state
   * @param {Connection} connection
   * @param {(text?: string) => void} changed Called when the server has answered, with its words.
   */
  constructor(state, connection, changed) {
    this.state = state;
    this.game = readGame(state.pitch, state.game);
    this.#connection = connection;
    this.#changed = changed;
  }

  /** Whether what is drawn is played, rather than tried. */
  get real() {
    return this.state.me.may.includes("turn");
  }

  get loses() {
    const { position } = this.game, { outcome } = playFrom(position, this.steps).position;
    return Boolean(outcome && outcome.winner !== position.side);
  }

  /** Takes up the turn that this tab was at before a reload, if it is still to be played. */
  recover() {
    const found = kept();
    if (!found || !this.real || found.place !== place(this.state)) return keep(null);
    // In another version it may have been played and taken back, so it is not sent unasked.
    if (found.phase === "sent" && found.version === this.state.version) this.send(found.steps);
    else this.#become(found.phase === "drawing" ? "drawing" : "asking", found.steps);
  }

  /** @param {Draft["phase"]} phase */
  #become(phase, steps = this.steps) {
    this.phase = phase;
    this.steps = steps;
    // A whole turn that is still under the finger has not been meant yet.
    const held = phase === "drawing" && playFrom(this.game.position, steps).turns[0]?.complete;
    const { state } = this, meant = held ? steps.slice(0, -1) : steps;
    keep(
      this.real && meant
        ? { place: place(state), version: state.version, steps: meant, phase }
        : null,
    );
  }

  /** Steps stay drawn for as long as play follows them. @param {MatchState} state */
  follow(state) {
    const [was, wasReal] = [place(this.state), this.real], line = was + this.steps;
    this.state = state;
    this.game = readGame(state.pitch, state.game);
    const now = place(state), followed = now.startsWith(was) && line.startsWith(now);
    if (now === was && this.real === wasReal && !state.result) return;
    const keeps = followed && this.real === wasReal && !state.result;
    const held = this.phase === "asking" && keeps && line !== now;
    this.draw(keeps && this.phase !== "sent" ? line.slice(now.length) : "");
    if (held) this.#become("asking");
  }

  /** @param {string} steps */
  draw(steps) {
    this.#become("drawing", steps);
  }

  /** The steps are a whole turn. */
  finish() {
    const { confirm } = this.state.me;
    if (
      this.phase !== "drawing" || confirm === "every-turn" || confirm === "losing" && this.loses
    ) {
      this.#become("asking");
    } else this.send();
  }

  async send(steps = this.steps) {
    const { match, version } = this.state, from = place(this.state);
    this.#become("sent", steps);
    const request = { type: "turn", match, version, steps };
    const { ok, stale, text } = await this.#connection.request(request, { again: true });
    const waiting = this.phase === "sent" && place(this.state) === from;
    if (waiting && ok) this.draw("");
    // To be played and taken back takes two versions. After one, the turn cannot have been played.
    else if (waiting && stale && this.state.version === version + 1) this.send();
    else if (waiting) this.#become("asking");
    const arrived = place(this.state).startsWith(from + steps) || this.#ended(steps);
    this.#changed(!ok && arrived || stale && waiting ? undefined : text);
  }

  /** Whether the last game of the series ended with these steps. @param {string} steps */
  #ended(steps) {
    const { pitch, previous } = this.state;
    return Boolean(previous && stepsOf(readGame(pitch, previous.game)).endsWith(steps));
  }
}
