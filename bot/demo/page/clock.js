// The demo's time: a menu skips ahead, and times such as "in 4:32" tick. simcord draws them once.
import { node } from "./dom.js";
import { toast } from "./toast.js";

// A whole day ends a daily match on time, so half of one is offered too.
const SKIPS = [["10 minutes", 600], ["1 hour", 3600], ["12 hours", 43200], ["1 day", 86400]];
const when = new Intl.DateTimeFormat("en", { weekday: "long", hour: "numeric", minute: "2-digit" });
const words = new Intl.RelativeTimeFormat("en");
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
let skipped = null;
const now = () => Date.now() + 1000 * skipped;

function relative(seconds) {
  if (seconds >= 60 && seconds < 3600) {
    return `in ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
  return words.format(Math.round(seconds / size), unit);
}

export function count(time) {
  time.classList.add("countdown");
  const text = relative(Math.round((Date.parse(time.dateTime) - now()) / 1000));
  if (time.textContent !== text) time.textContent = text;
  // The chat is a live region, so a screen reader would speak every tick.
  time.setAttribute("aria-live", "off");
}

export function startClock({ dispatch }) {
  const menu = Object.assign(node("select"), { id: "skip", ariaLabel: "Skip ahead in time" });
  menu.append(
    Object.assign(new Option("Skip", ""), { hidden: true }),
    ...SKIPS.map(([name, seconds]) => new Option(`${name} ahead`, seconds)),
  );
  menu.addEventListener("change", () => {
    dispatch("refresh", { skip: Number(menu.value) });
    menu.value = "";
  });
  document.querySelector("#seats").append(menu);
  setInterval(() => document.querySelectorAll(".countdown").forEach(count), 250);

  function update({ demo }) {
    const before = skipped;
    skipped = demo.skipped;
    if (before !== null && before !== skipped) toast(`It is ${when.format(now())}.`);
  }
  return { update };
}
