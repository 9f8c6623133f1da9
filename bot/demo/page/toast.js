// A few words shown over the top of the chat for a moment, so that nothing has to scroll.
const SHOWN_MS = 5000;
// What a link without words of its own is called. A toast cannot be pressed, so it leaves it out.
export const BARE_LINK = "Go there";
const box = Object.assign(document.createElement("div"), { id: "toast", hidden: true });
box.setAttribute("role", "status");
document.body.append(box);
document.addEventListener("pointerdown", () => {
  box.hidden = true;
});
let timer;

export function toast(words) {
  box.textContent = words.replaceAll(BARE_LINK, "").trim();
  box.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => {
    box.hidden = true;
  }, SHOWN_MS);
}
