// Keeps one message, the subject, wholly in view: usually the board. In a wide window the board
// also stands beside the chat, so that nothing can push it away.
const SMALLEST_PITCH = 150;
const LINE_OF_TEXT = 18;
const WIDE = 900;

export function startView({ ui }) {
  const chat = ui.timeline;
  const find = (id) => id && ui.messageList.querySelector(`[data-message-id="${id}"]`);
  let subject = null, board = null, lastShared = null, scrolledByHand = false;
  // Where the way back leads. Before a match, that may be the challenge.
  const home = () => board ?? (find(lastShared) ? lastShared : null);

  const back = Object.assign(document.createElement("button"), { id: "back", hidden: true });
  ui.composerForm.before(back);

  // simcord scrolls to the newest message by setting this. The demo scrolls with scrollBy.
  const { get } = Object.getOwnPropertyDescriptor(Element.prototype, "scrollTop");
  Object.defineProperty(chat, "scrollTop", { get, set() {} });

  // The pitch takes the height that the rest of its message leaves.
  function fit(message) {
    const picture = message.querySelector(".gallery-image[src]:not([hidden])");
    if (!picture) return;
    const room = message.matches(".beside") ? ui.channel.clientHeight : chat.clientHeight;
    const left = room - message.scrollHeight + picture.offsetHeight - 2;
    // It leaves a line spare and does not grow back, since the pad would move under the thumb.
    const height = Math.max(SMALLEST_PITCH, left - LINE_OF_TEXT);
    const shape = `${room} ${message.offsetWidth} ${picture.naturalHeight / picture.naturalWidth}`;
    if (message.dataset.fittedTo !== shape || left < Number(message.dataset.pitchHeight)) {
      Object.assign(message.dataset, { fittedTo: shape, pitchHeight: height });
      message.style.setProperty("--pitch-height", `${height}px`);
    }
  }

  function scrollTo(message) {
    const box = message.getBoundingClientRect(), frame = chat.getBoundingClientRect();
    const hasPad = message.querySelector(".pad-row");
    const above = box.top - frame.top, below = box.bottom - frame.bottom;
    if (box.height > frame.height) chat.scrollBy(0, hasPad ? below : above);
    else if (above < 0 || hasPad) chat.scrollBy(0, above);
    else if (below > 0) chat.scrollBy(0, below);
  }

  function inView(message) {
    if (message?.matches(".beside")) return true;
    const box = message?.getBoundingClientRect(), frame = chat.getBoundingClientRect();
    if (!box) return false;
    const shown = Math.min(box.bottom, frame.bottom) - Math.max(box.top, frame.top);
    return shown > Math.min(box.height, frame.height) - 24;
  }

  // An open menu covers the controls under a pitch that is played on, and not the pitch.
  function placeMenu() {
    const message = ui.messageList.querySelector(".is-open")?.closest(".channel-message");
    const under = message?.querySelector(".component-gallery")?.getBoundingClientRect().bottom;
    const roomy = Boolean(message?.querySelector(".pad-row")) && under > 0 &&
      innerHeight - under > 150;
    message?.classList.toggle("menu-under-pitch", roomy);
    if (roomy) message.style.setProperty("--menu-top", `${under + 2}px`);
  }

  function arrange() {
    const beside = ui.channel.clientWidth >= WIDE ? find(board) : null;
    for (const message of ui.messageList.children) {
      message.classList.toggle("beside", message === beside);
    }
    ui.channel.classList.toggle("two-columns", Boolean(beside));
    if (beside) fit(beside);
    const message = find(subject);
    if (!scrolledByHand) {
      if (message && message !== beside) {
        fit(message);
        scrollTo(message);
      } else chat.scrollBy(0, chat.scrollHeight);
    }
    placeMenu();
    offerTheWayBack();
  }

  function offerTheWayBack() {
    const id = home();
    back.hidden = !id || (subject === id && !scrolledByHand) || inView(find(id));
    back.textContent = board ? "Back to the board" : "Back";
  }

  const byHand = (event) => {
    if (!event.target.closest(".select-list, .beside")) scrolledByHand = true;
  };
  chat.addEventListener("wheel", byHand, { passive: true });
  chat.addEventListener("touchmove", byHand, { passive: true });
  chat.addEventListener("pointerdown", (event) => {
    if (event.target === chat) byHand(event);
  });
  chat.addEventListener("keydown", (event) => {
    if (/^(Page|Home|End|Tab)/.test(event.key)) byHand(event);
  });
  chat.addEventListener("scroll", offerTheWayBack, { passive: true });
  chat.addEventListener("picture-shown", arrange);
  // A frame later, because arranging changes the sizes that are being observed.
  const sizes = new ResizeObserver(() => requestAnimationFrame(arrange));
  sizes.observe(chat);
  sizes.observe(ui.messageList);

  return {
    back,
    home,
    find,
    inView,
    update: arrange,
    subject: () => subject,
    board: () => board,
    setBoard(id) {
      board = id;
    },
    show(id) {
      subject = id;
      if (find(id) && !find(id).querySelector(".dismiss")) lastShared = id;
      scrolledByHand = false;
      arrange();
    },
  };
}
