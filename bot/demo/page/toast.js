// A few words shown over the top of the chat for a moment, so that nothing has to scroll.
const SHOWN_MS = 5000;
const box = Object.assign(document.createElement("div"), { id: "toast", hidden: true });
box.setAttribute("role", "status");
document.body.append(box);
document.addEventListener("pointerdown", () => { box.hidden = true; });
let timer;

export function toast(words) {
  box.textContent = words;
  box.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => { box.hidden = true; }, SHOWN_MS);
}
