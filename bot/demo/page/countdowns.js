// Times such as "in 4:32" tick. simcord draws them once.
const words = new Intl.RelativeTimeFormat("en");
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

function relative(seconds) {
  if (seconds >= 60 && seconds < 3600)
    return `in ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
  return words.format(Math.round(seconds / size), unit);
}

export function count(time) {
  time.classList.add("countdown");
  const text = relative(Math.round((Date.parse(time.dateTime) - Date.now()) / 1000));
  if (time.textContent !== text) time.textContent = text;
  // The chat is a live region, so a screen reader would speak every tick.
  time.setAttribute("aria-live", "off");
}

export function startCountdowns() {
  setInterval(() => document.querySelectorAll(".countdown").forEach(count), 250);
}
