// What the page says and which buttons it has, for each moment of a match.
import { ICONS } from "../frame/buttons.js";
import { ask } from "../frame/dialog.js";
import { direction, t } from "../frame/texts.js";
import { ink } from "../pitch/lines.js";
import {
  effect,
  legalSteps,
  opponent,
  playFrom,
  pointName,
  reverse,
  take,
} from "../pitch/rules.js";

/** @import { Buttons } from "../frame/frame.js" */
/** @import { Game } from "../pitch/rules.js" */
/** @import { MatchState } from "../protocol.js" */
/** @import { Draft } from "./draft.js" */
/**
 * @typedef {object} Acts
 * @property {(type: string, fields?: object) => void} request
 * @property {(steps: string) => void} send
 * @property {() => void} undo
 * @property {() => void} reset
 */
/** @typedef {{status: string, detail?: string, buttons: Buttons}} Controls */

/** @type {(draft: Draft, acts: Acts) => Controls} */
export function controls(draft, acts) {
  const { state, steps, phase } = draft, { me, players, version } = state;
  const other = me.side ? players[opponent(me.side)].name : "";
  if (state.result) {
    const offered = state.rematch && state.rematch !== me.side && me.side;
    const waiting = state.rematch && state.rematch === me.side;
    return {
      status: offered ? t("rematchOffered", { player: other }) : state.result.title,
      detail: waiting ? t("waitingFor", { player: other }) : offered ? "" : state.result.lines[0],
      buttons: [
        state.chat && { label: t("chat"), href: state.chat },
        { label: t("explore"), press: () => acts.request("explore") },
        (waiting || me.may.includes("rematch")) &&
        {
          label: t("rematch"),
          kind: "primary",
          press: !waiting && (() => acts.request("rematch")),
        },
      ],
    };
  }
  if (phase === "asking") {
    const { pitch, ball } = playFrom(draft.game.position, steps).position;
    const question = draft.loses ? "askLosing" : state.vote ? "askProposal" : "askTurn";
    return {
      status: t(question, { point: pointName(pitch, ball) }),
      buttons: [
        { label: t("cancel"), press: acts.undo },
        {
          label: t(state.vote ? "propose" : "play"),
          kind: "primary",
          press: () => acts.send(steps),
        },
      ],
    };
  }
  if (me.may.includes("answer") && !steps) {
    return {
      status: t("takebackAsked", { player: other }),
      buttons: answers((allow) => acts.request("answer", { version, allow })),
    };
  }
  if (me.may.includes("later") && !steps) {
    return {
      status: t("later"),
      detail: t("laterOffered", { player: other }),
      buttons: answers((agree) => acts.request("later", { agree })),
    };
  }
  const voting = draft.real && !steps && state.vote?.proposals.length;
  return { ...words(draft), buttons: voting ? ballot(draft, acts) : tools(draft, acts) };
}

/** @type {(answer: (accepted: boolean) => unknown) => Buttons} */
const answers = (answer) =>
  [false, true].map((accepted) => ({
    label: t(accepted ? "accept" : "decline"),
    press: () => answer(accepted),
  }));

/** @type {(draft: Draft) => {status: string, detail?: string}} */
function words({ state, steps, phase, real, game }) {
  const { me, status, takeback } = state;
  if (phase === "sent") return { status: t("sending") };
  if (steps && !real) return { status, detail: t("trial") };
  if (takeback && takeback === me.side) return { status, detail: t("takebackWaits") };
  const early = game.turns.length < 4 && state.number === 1;
  if (!real) return { status, detail: !me.side ? t("watching") : early ? t("tryHint") : "" };
  const bouncing = steps ? playFrom(game.position, steps).turns[0] : game.turns.at(-1);
  const mine = bouncing?.complete === false ? t("bounce") : t("yourTurn");
  return {
    status: state.vote && !steps ? status : mine,
    detail: state.number === 1 ? lesson(game) : "",
  };
}

/** A player may never have seen the game, so each of their first turns tells one thing. */
function lesson(/** @type {Game} */ { turns, position }) {
  const played = Math.floor(turns.filter((turn) => turn.complete).length / 2);
  if (played < 2) return played ? t("goalHint") : t("dragHint");
  const effects = legalSteps(position).map((step) => effect(position, take(position, step)));
  return played < 5 && effects.includes("bounces") ? t("bounceHint") : "";
}

/** @type {(draft: Draft, acts: Acts) => Buttons} */
function tools(draft, acts) {
  const { state: { me, version, takebacks }, steps, phase, game } = draft;
  const drawn = Boolean(steps) && phase !== "sent", begun = game.turns.at(-1)?.complete === false;
  // Against the computer there is nobody to ask, so a takeback is an undo.
  const back = me.may.includes("takeback")
    ? "takeback"
    : !begun && me.may.includes("undo") && "undo";
  return [
    {
      label: t("undo"),
      icon: ICONS.undo,
      press: (drawn || begun && me.may.includes("undo")) && acts.undo,
    },
    { label: t("reset"), icon: ICONS.reset, press: drawn && acts.reset },
    me.side && takebacks &&
    {
      label: t("takeback"),
      icon: ICONS.takeback,
      press: back && (() => acts.request(back, { version })),
    },
    me.side && { ...resign(draft, acts), icon: ICONS.resign },
  ];
}

/** @type {(draft: Draft, acts: Acts) => Buttons} */
function ballot(draft, acts) {
  const { vote, me } = draft.state;
  const proposals = vote?.proposals.map(({ letter, steps, votes }) => ({
    label: `${letter} · ${votes}`,
    name: t("proposal", { letter, count: votes }),
    kind: `vote ${ink(letter)}`,
    pressed: steps === me.backs,
    press: () => acts.send(steps),
  }));
  return [...proposals ?? [], { ...resign(draft, acts), icon: ICONS.resign, kind: "bare" }];
}

/** @type {(draft: Draft, acts: Acts) => import("../frame/buttons.js").Button} */
function resign({ state: { me: { may, resigning, cost }, match } }, acts) {
  const label = t("resign"), act = () => acts.request("resign", { match, cost });
  return { label, press: may.includes("resign") && (() => ask(resigning ?? label, label, act)) };
}

/**
 * For a screen reader: each turn that is new, with its steps as they look on the screen.
 * @type {(state: MatchState, before: Game | null, game: Game, flipped: boolean) => string[]}
 */
export function newTurns(state, before, game, flipped) {
  const ball = t("ball", { point: pointName(state.pitch, game.position.ball) });
  const turns = before
    ? game.turns.filter((turn, n) => turn.steps !== before.turns[n]?.steps)
    : game.turns.slice(-1);
  if (before && !turns.length && before.turns.length === game.turns.length) return [];
  const told = turns.map(({ side, steps }) => {
    const path = [...steps].map((step) => direction(flipped ? reverse(step) : step));
    return `${state.players[side].name}: ${path.join(", ")}.`;
  });
  return [...told, ball];
}
