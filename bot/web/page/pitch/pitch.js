// The pitch that a screen puts on the page: a picture that can be drawn on.
//
// The screen owns the steps that are drawn. It hears of each change, and shows them again.
import { set } from "../dom.js";
import { Gesture, Path } from "./gesture.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { Picture } from "./picture.js";
import { effect, legalSteps, pointName, reverse, take, towards } from "./rules.js";

/** @import { Hitch } from "./gesture.js" */
/** @import { Scene } from "./picture.js" */
/** @import { Effect, Point } from "./rules.js" */
/**
 * @typedef {object} Listener
 * @property {(steps: string) => void} draw The steps have changed, perhaps under a moving finger.
 * @property {(steps: string, finished: boolean) => void} lift A gesture or a key is done. The
 *   steps are `finished` if no more can follow: with the input "turn", they are a whole turn.
 * @property {(point: string, direction: string, effect: Effect) => string} describe A step, for a
 *   screen reader. Its direction is as seen on the screen.
 * @property {(hitch: Hitch | null) => void} explain Why a gesture or a key fell short in a turn.
 *   Null when the next one begins.
 * @property {() => void} [undo] Backspace was pressed with nothing drawn.
 */

export class PitchView {
  #picture = new Picture();
  element = set(this.#picture.element, { tabindex: 0 });
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Gesture | null} */
  #gesture = null;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    listenToPointer(this.element, this.#picture.field, {
      down: (spot, time) => {
        const path = this.#path();
        this.#picture.settle();
        listener.explain(null);
        this.#gesture = path && new Gesture(path, spot, time);
        this.#follow();
      },
      move: (spots, time) => {
        for (const spot of spots) this.#gesture?.move(spot, time);
        this.#follow();
      },
      up: (time) => {
        const gesture = this.#gesture, path = gesture?.lift(time);
        this.#drop();
        if (gesture && path && time !== undefined) this.#explain(path, gesture.spot);
        if (path) this.#finish(path);
      },
      press: (target) => {
        const name = target.closest("[data-point]")?.getAttribute("data-point");
        const found = this.#targets().find((each) => each.name === name);
        if (found) this.#edit((path) => path.goTo(found.point));
      },
    });
    listenToKeys({
      step: (step) =>
        this.#edit((path) => {
          const point = towards(path.position.ball, this.#onScreen(step)), moved = path.goTo(point);
          this.#explain(path, point);
          return moved;
        }),
      undo: () => this.undo(),
      clear: () => this.#edit((path) => Boolean(path.steps) && (path.cut(0), true)),
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    // A finger that was drawing on another position must not go on to play in this one.
    if (this.#scene && footing(scene) !== footing(this.#scene)) this.#drop();
    this.#scene = scene;
    set(this.element, { "data-input": scene.input });
    this.#picture.draw(scene, this.#targets());
  }

  /** Whether a finger is drawing. */
  get touched() {
    return Boolean(this.#gesture);
  }

  /** Resolves when the last turn's animation is over. */
  atRest() {
    return this.#picture.atRest();
  }

  /** Takes back the last step that was drawn. */
  undo() {
    if (!this.#scene?.steps) return this.#listener.undo?.();
    this.#edit((path) => (path.cut(path.steps.length - 1), true));
  }

  #path() {
    if (!this.#scene?.input) return null;
    const { game, steps = "", input } = this.#scene;
    return new Path(game.position, steps, input === "line");
  }

  /** @param {string} step */
  #onScreen(step) {
    return this.#scene?.flipped ? reverse(step) : step;
  }

  #targets() {
    const path = this.#path();
    if (!path || path.finished) return [];
    const { position } = path;
    return legalSteps(position).map((step) => {
      const after = take(position, step), does = effect(position, after);
      const name = pointName(position.pitch, after.ball);
      const label = this.#listener.describe(name, this.#onScreen(step), does);
      return { point: after.ball, name, effect: does, label };
    });
  }

  /** @param {(path: Path) => boolean} change Says whether it changed anything. */
  #edit(change) {
    const path = this.#path();
    if (path && !this.#gesture && change(path)) this.#finish(path);
  }

  /** @param {Path} path @param {Point} spot */
  #explain(path, spot) {
    if (!path.bothSides) this.#listener.explain(path.hitch(spot));
  }

  /** @param {Path} path */
  #finish({ steps, finished }) {
    if (steps !== (this.#scene?.steps ?? "")) this.#listener.draw(steps);
    this.#listener.lift(steps, finished);
  }

  #follow() {
    if (!this.#gesture) return;
    const { spot, path: { steps, position, before, finished } } = this.#gesture;
    const kind = before && finished ? effect(before, position) : "bounces";
    const { side } = before && finished ? before : position;
    const { ball } = position;
    this.#picture.drawFinger({ ball, spot: finished ? ball : spot, kind: `${side} ${kind}` });
    if (steps !== (this.#scene?.steps ?? "")) this.#listener.draw(steps);
  }

  #drop() {
    this.#gesture = null;
    this.#picture.drawFinger(null);
  }
}

/** @type {(scene: Scene) => string} */
const footing = ({ game: { position }, input, flipped }) =>
  [position.drawn, position.ball, position.side, input, flipped].join();
