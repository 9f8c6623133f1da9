
// A picture has no height until it has loaded, which would scroll the pad away.
{
  const chat = document.getElementById("channel-timeline");
  let below = 0, byHand = 0;
  for (const kind of ["wheel", "touchmove", "pointerdown", "keydown"])
    chat.addEventListener(kind, (event) => {
      byHand = event.target.closest("button") && kind === "pointerdown" ? 0 : Date.now() + 1500;
      measure();
    }, { passive: true });
  const measure = () => { below = chat.scrollHeight - chat.scrollTop - chat.clientHeight; };
  chat.addEventListener("scroll", () => { if (Date.now() < byHand) measure(); });
  for (const id of ["channel-composer", "new-messages"])
    document.getElementById(id).addEventListener("focusin", () => { below = 0; });
  const keep = new ResizeObserver(() => {
    chat.scrollTop = chat.scrollHeight - chat.clientHeight - below;
  });
  keep.observe(chat);
  keep.observe(document.getElementById("channel-message-list"));
}

// An edit replaces the whole message, so its last picture stands in until the new one has loaded.
{
  const list = document.getElementById("channel-message-list");
  const shown = new Map();
  const placeOf = (image) => {
    const message = image.closest("[data-message-id]");
    const pictures = [...message.querySelectorAll(".component-gallery")];
    return `${message.dataset.messageId} ${pictures.indexOf(image.closest(".component-gallery"))}`;
  };
  new MutationObserver(() => {
    for (const image of list.querySelectorAll(".gallery-image:not([src], [hidden])")) {
      const place = placeOf(image), last = shown.get(place);
      image.hidden = true;
      if (last) image.after(last);
      image.addEventListener("load", () => {
        if (!image.isConnected) return;
        last?.remove();
        image.hidden = false;
        shown.set(place, image);
      }, { once: true });
    }
  }).observe(list, { childList: true, subtree: true });
}
