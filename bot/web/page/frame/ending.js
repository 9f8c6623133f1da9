// The end of a game: a card over the half of the pitch that the ball is not in, and confetti.
import { html, reducedMotion } from "../dom.js";

/** @import { Side } from "../pitch/rules.js" */
/**
 * @typedef {object} Ending
 * @property {string} title
 * @property {string[]} lines
 * @property {Side | null} winner
 * @property {string} [cheer] A large word above the title, such as "Goal!".
 * @property {boolean} [low] Whether the card stands in the lower half.
 */

const FLAKES = 70;

/** A touch puts it away, to show the pitch under it. @param {Ending} ending */
export function card({ title, lines, winner, cheer, low }) {
  const element = html(
    "div",
    { class: `card ${winner ?? ""} ${low ? "low" : ""}` },
    ...cheer ? [html("strong", {}, cheer)] : [],
    html("h2", {}, title),
    ...lines.map((line) => html("p", {}, line)),
  );
  element.onclick = () => element.remove();
  return element;
}

/** Throws confetti in a side's colour from the ball. @type {(stage: Element, side: Side) => void} */
export function confetti(stage, side) {
  const ball = stage.querySelector("[data-ball]")?.getBoundingClientRect();
  if (!ball || reducedMotion() || document.hidden) return;
  const box = stage.getBoundingClientRect(), layer = html("div", { class: `confetti ${side}` });
  const x = ball.x + ball.width / 2 - box.x, y = ball.y + ball.height / 2 - box.y;
  const flights = Array.from({ length: FLAKES }, () => {
    const toX = box.width * Math.random(), toY = 0.75 * box.height * Math.random();
    const spin = 1440 * (Math.random() - 0.5);
    return layer.appendChild(html("i")).animate([
      { transform: `translate(${x}px,${y}px) rotate(0deg)`, easing: "cubic-bezier(0,.7,.3,1)" },
      {
        transform: `translate(${toX}px,${toY}px) rotate(${spin / 2}deg)`,
        opacity: 1,
        easing: "ease-in",
      },
      { transform: `translate(${toX}px,${toY + box.height / 4}px) rotate(${spin}deg)`, opacity: 0 },
    ], { duration: 1400 + 1000 * Math.random(), fill: "forwards" }).finished;
  });
  stage.append(layer);
  Promise.allSettled(flights).then(() => layer.remove());
}
