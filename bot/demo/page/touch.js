// The touch board, opened inside the demo as Discord's app opens a link inside itself. Each seat
// keeps its own, so that following the turn also goes from one seat's board to another's.
import { node } from "./dom.js";

const KEPT = "paper-soccer-demo-links";

export function startTouchBoard({ ui, dispatch, snapshot }) {
  const part = (tag, id, text) => Object.assign(node(tag, "", text), { id });
  const panel = part("div", "touch"), bar = part("div", "touch-bar");
  const boardTab = node("button", "tab", "Touch board"), chatTab = node("button", "tab", "Chat");
  const ownTab = Object.assign(node("a", "", "Open in a tab"), {
    target: "_blank",
    rel: "noreferrer",
  });
  const close = node("button", "", "Close");
  const kickOff = part("button", "kick-off", "⚽ Drag the ball against the Beginner");
  bar.append(boardTab, chatTab, ownTab, close);
  ui.toolbar.after(bar);
  document.querySelector("#preview-stage").before(panel);
  ui.composerForm.before(kickOff);

  // By seat: its link, and the frame that shows it.
  const links = JSON.parse(sessionStorage.getItem(KEPT)) ?? {}, frames = new Map();
  let inFront = true, seat = null, kickedOff = null;

  function draw() {
    const link = links[seat];
    if (link && !frames.has(seat)) {
      frames.set(seat, Object.assign(node("iframe"), { src: link, title: "Touch board" }));
      panel.append(frames.get(seat));
    }
    for (const [owner, frame] of frames) frame.classList.toggle("shown", owner === seat);
    document.body.classList.toggle("touch-open", Boolean(link));
    document.body.classList.toggle("touch-in-front", Boolean(link) && inFront);
    boardTab.ariaPressed = inFront;
    chatTab.ariaPressed = !inFront;
    if (link) ownTab.href = link;
  }

  function open(link) {
    frames.get(seat)?.remove();
    frames.delete(seat);
    links[seat] = link;
    sessionStorage.setItem(KEPT, JSON.stringify(links));
    inFront = true;
    draw();
    frames.get(seat)?.focus();
  }

  ui.messageList.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (link?.origin !== snapshot().demo.touchBoard || elsewhere) return;
    event.preventDefault();
    open(link.href);
    // The chat goes back to its board, if the message holds nothing but the link.
    const message = link.closest(".channel-message");
    if (message.querySelector(".dismiss") && !message.querySelector(".component-gallery")) {
      dispatch("refresh", { dismiss: message.dataset.messageId });
    }
  });
  for (const tab of [boardTab, chatTab]) {
    tab.addEventListener("click", () => {
      inFront = tab === boardTab;
      draw();
    });
  }
  // Later, because the link must still be there when the browser follows it.
  ownTab.addEventListener("click", () => setTimeout(open));
  close.addEventListener("click", () => open());
  kickOff.addEventListener("click", () => dispatch("refresh", { kickOff: true }));

  function update({ demo, viewerId, channelId }) {
    seat = viewerId;
    const runsHere = ({ playing, boards }) =>
      playing && boards.some(({ channel }) => channel === channelId);
    kickOff.hidden = demo.matches.some((match) => match.players.includes(seat) || runsHere(match));
    // A demo that was started again has another address, and has forgotten the links.
    if (!links[seat]?.startsWith(`${demo.touchBoard}/`)) delete links[seat];
    if (demo.kickOffLink && demo.kickOffLink !== kickedOff) open(kickedOff = demo.kickOffLink);
    else draw();
  }
  return { update };
}
