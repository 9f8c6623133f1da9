// Added to simcord's messages.js: what the demo changes in each message once it is drawn.
import { BARE_LINK } from "./toast.js";

{
  const render = renderMessage;
  renderMessage = (root, message, options) => {
    const pictures = [...root.querySelectorAll(".gallery-image[src]:not([hidden])")];
    const result = render(root, message, options);
    if (!message) return result;
    standIn(root, pictures);
    keepLinksInside(root, message);
    markPad(root);
    const note = root.querySelector(".message-ephemeral-note");
    if (note) {
      note.append(" · ", node("button", "dismiss", "Dismiss"));
      root.append(note);
    }
    return result;
  };

  // A picture has no height until it has loaded. The chat would jump, and that closes a menu.
  function standIn(root, pictures) {
    root.querySelectorAll(".gallery-image:not([src])").forEach((image, index) => {
      const last = pictures[index];
      image.hidden = true;
      if (last) image.after(last);
      image.addEventListener("load", () => {
        if (!image.isConnected) return;
        last?.remove();
        image.hidden = false;
        image.dispatchEvent(new Event("picture-shown", { bubbles: true }));
      }, { once: true });
    });
  }

  // seats.js follows these. Nothing that they name exists on Discord's own site.
  function keepLinksInside(root, message) {
    const leadTo = (element, channel = "", messageId = "") => {
      Object.assign(element.dataset, { toChannel: channel, toMessage: messageId });
      element.setAttribute("role", "link");
      element.tabIndex = 0;
    };
    for (const link of root.querySelectorAll("a[href]")) {
      if (link.hostname !== "discord.com") continue;
      const [, channel, messageId] = /^\/channels\/\w+\/(\d+)\/?(\d*)/.exec(link.pathname) ?? [];
      if (link.textContent === link.href) link.textContent = BARE_LINK;
      link.removeAttribute("href");
      link.querySelector(".external-link-icon")?.remove();
      leadTo(link, channel, messageId);
    }
    if (message.thread) leadTo(root.querySelector(".thread-summary"), message.thread.id);
  }

  function markPad(root) {
    for (const row of root.querySelectorAll(".component-row")) {
      const keys = [...row.children];
      const arrows = keys.length === 3 && keys.every((key) => key.matches(".is-icon-only"));
      row.classList.toggle("pad-row", arrows);
    }
  }
}
