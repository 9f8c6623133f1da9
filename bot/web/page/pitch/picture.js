// The pitch as an SVG picture. It draws what it is given and takes no input.
import { reducedMotion, set, svg } from "../dom.js";
import { coordinates, points, surface, viewBox } from "./ground.js";
import { aim, bright, football, played, ring, suggested } from "./lines.js";
import { playFrom, pointName, same, stepsOf } from "./rules.js";

/** @import { Effect, Game, Point } from "./rules.js" */
/** @import { Suggestion } from "./lines.js" */
/**
 * @typedef {object} Scene
 * @property {Game} game
 * @property {string} [steps] Drawn on from the game's position, but not part of it yet.
 * @property {"turn" | "line" | null} [input] What may be drawn: one turn, steps for both sides,
 *   or nothing.
 * @property {boolean} [trial] Whether `steps` are only being tried, and so are dashed.
 * @property {Suggestion[]} [suggestions] They start where `steps` end.
 * @property {boolean} [flipped] Whether north is at the bottom.
 * @property {boolean} [over] Whether the game ended off the pitch, so that nobody is to move.
 */
/** @typedef {{point: Point, effect: Effect, label: string}} Target */

const STEP_MS = 110, LONGEST_MS = 900;

export class Picture {
  #coordinates = svg("g", { class: "coordinates", "aria-hidden": true });
  #surface = svg("g");
  #played = svg("g");
  #drawn = svg("g", { "aria-hidden": true });
  #finger = svg("g", { class: "finger" });
  #badge = svg("g", {}, ...football());
  #ball = svg("g", {}, this.#badge);
  #points = svg("g", { class: "points" });
  #layers = [this.#surface, this.#played, this.#drawn, this.#finger, this.#ball, this.#points];
  field = svg("g", {}, ...this.#layers);
  element = svg("svg", { class: "pitch", role: "group" }, this.#coordinates, this.field);
  /** @type {Map<string, SVGElement>} */
  #named = new Map();
  /** @type {Animation[]} */
  #running = [];
  #groundKey = "";
  #playedKey = "";
  /** The game on show, as its start and its steps, and the turn that is drawn on from it. */
  #shown = { start: "", all: "", steps: "" };

  /**
   * Steps that are new to the game, and were not drawn here, are animated.
   * @param {Scene} scene
   * @param {Target[]} targets The points that can be stepped to.
   */
  draw(scene, targets) {
    const { game, steps = "", trial, suggestions = [], flipped = false, over } = scene;
    const { pitch, ball: from, side: opener, drawn } = game.start;
    const onward = playFrom(game.position, steps), { ball, side, outcome } = onward.position;
    const start = [...Object.values(pitch), from, opener, drawn].join(), all = stepsOf(game);
    const before = this.#shown;
    this.#shown = { start, all, steps: trial ? "" : steps };
    this.#drawGround(scene);

    // The last turn stands out until something else does, and a begun turn goes on as one.
    const last = game.turns.at(-1), busy = steps || suggestions.length;
    const latest = last && (!busy || !last.complete && !trial) ? [last] : [];
    const key = [start, all, latest.length].join();
    if (steps || key !== this.#playedKey) this.settle();
    if (key !== this.#playedKey) {
      this.#playedKey = key;
      const lines = bright("latest", latest);
      this.#played.replaceChildren(
        ...played(game.kept, game.turns.slice(0, game.turns.length - latest.length)),
        ...lines,
        ...latest.map((turn) => ring(`origin ${turn.side}`, turn.points[0])),
      );
      if (latest.length && start === before.start && all.startsWith(before.all)) {
        const added = all.slice(before.all.length);
        const own = added.startsWith(before.steps) ? before.steps.length : 0;
        const fresh = Math.min(added.length - own, lines.length);
        if (fresh) this.#animate(lines.slice(-fresh), latest[0].points.slice(-fresh - 1));
      }
    }

    const origin = `origin ${trial ? "real" : game.position.side}`;
    // Until a turn is sent, the goal to aim at is still its player's.
    const attacker = scene.input === "turn" ? game.position.side : side;
    this.#drawn.replaceChildren(
      ...outcome || over ? [] : [aim(pitch, attacker)],
      ...bright(trial ? "trial" : "latest", onward.turns),
      ...steps && !latest.length ? [ring(origin, game.position.ball)] : [],
      ...suggested(onward.position, suggestions, flipped),
    );
    const wears = outcome ? outcome.termination === "trapped" ? "trapped" : "scored" : side;
    set(this.#ball, { class: `ball ${over && !outcome ? "" : wears}` });
    set(this.#ball, { "data-ball": pointName(pitch, ball) });
    set(this.#badge, { transform: side === "second" ? "rotate(180)" : null });
    this.#ball.style.transform = shift(ball);
    set(this.#points, { class: `points ${side}` });
    this.#drawTargets(new Map(targets.map((each) => [pointName(pitch, each.point), each])));
  }

  /**
   * A band from the ball to the finger, and a halo wide enough to be seen round a fingertip.
   * @param {{ball: Point, spot: Point, kind: string} | null} finger
   */
  drawFinger(finger) {
    if (!finger) return this.#finger.replaceChildren();
    const { ball, spot, kind } = finger;
    set(this.#finger, { class: `finger ${kind}` });
    const band = svg("path", { d: same(ball, spot) ? "" : `M${ball}L${spot}` });
    this.#finger.replaceChildren(ring("", ball, 0.8), band);
  }

  /** Ends any animation. */
  settle() {
    for (const animation of this.#running.splice(0)) animation.finish();
  }

  /** Resolves when the ball has come to rest. */
  async atRest() {
    await Promise.allSettled(this.#running.map((animation) => animation.finished));
  }

  /** @param {Scene} scene */
  #drawGround({ game: { start: { pitch } }, flipped = false }) {
    const key = [pitch.width, pitch.length, pitch.goal, flipped].join();
    if (key === this.#groundKey) return;
    this.#groundKey = key;
    set(this.element, { viewBox: viewBox(pitch) });
    set(this.field, { transform: flipped && `rotate(180 ${pitch.width / 2} ${pitch.length / 2})` });
    this.#coordinates.classList.toggle("large", pitch.length > 12);
    this.#coordinates.replaceChildren(...coordinates(pitch, flipped));
    this.#surface.replaceChildren(...surface(pitch));
    this.#named.clear();
    for (const point of flipped ? points(pitch).reverse() : points(pitch)) {
      const name = pointName(pitch, point);
      const element = svg("g", { "data-point": name }, ring("reach", point, 0.5));
      this.#named.set(name, element);
    }
    this.#points.replaceChildren(...this.#named.values());
  }

  /** @param {Map<string, Target>} targets */
  #drawTargets(targets) {
    for (const [name, element] of this.#named) {
      const target = targets.get(name);
      if (!target && !element.hasAttribute("role")) continue;
      if (!target && element === document.activeElement) this.element.focus();
      if (target && !element.children[1]) element.append(ring("target", target.point, 0.19));
      set(element, {
        class: target?.effect,
        role: target && "button",
        tabindex: target && 0,
        "aria-label": target?.label,
      });
    }
  }

  /** @param {SVGElement[]} lines @param {Point[]} way */
  #animate(lines, way) {
    if (reducedMotion() || document.hidden) return;
    const each = Math.min(STEP_MS, LONGEST_MS / lines.length), duration = each * lines.length;
    this.#running = lines.flatMap((line, n) => {
      /** @type {KeyframeAnimationOptions} */
      const timing = { delay: n * each, duration: each, fill: "backwards" };
      return [
        line.animate({ visibility: ["hidden", "visible"] }, timing),
        line.children[0].animate({ strokeDasharray: ["0 1", "1 1"] }, timing),
        ...[...line.children].slice(1).map((part) => part.animate({ opacity: [0, 0, 1] }, timing)),
      ];
    });
    this.#running.push(
      this.#ball.animate({ transform: way.map(shift) }, duration),
      this.#points.animate({ opacity: [0, 0] }, duration),
    );
  }
}

/** @type {(point: Point) => string} */
const shift = ([x, y]) => `translate(${x}px,${y}px)`;
