// Follows the play: which message is the one to look at, and whose seat to take.
import { toast } from "./toast.js";

const BRIEF_CHARACTERS = 240;
// Discord's time for an answer. A message that comes within it is taken for the answer.
const ANSWER_MS = 3000;
const CONTROLS = "button.component-button, .select-trigger";

export function startFollowing(page, view, seats) {
  const { ui } = page;
  const has = (id, selector) => Boolean(view.find(id)?.querySelector(selector));
  const words = (id) =>
    [...view.find(id).querySelectorAll(".text-display, .message-content")]
      .map((part) => part.innerText).join("\n");
  const brief = (id) =>
    !has(id, `${CONTROLS}, .component-gallery, .component-file, .message-loading`) &&
    words(id).length < BRIEF_CHARACTERS;
  const planning = () => has(view.subject(), ".pad-row") && has(view.subject(), ".dismiss");

  let last = null, actedAt = 0, pressed = null, nextTurn = null;

  // The board in this channel that was played on last, and the seat's own before anyone else's.
  function runningBoard({ demo, channelId, viewerId }) {
    const running = demo.matches.filter(({ playing }) => playing);
    const own = running.filter(({ players }) => players.includes(viewerId));
    return [...running, ...own].flatMap(({ boards }) => boards)
      .findLast(({ channel }) => channel === channelId)?.message;
  }

  function arrive(now) {
    const board = runningBoard(now), subject = view.subject();
    view.setBoard(board);
    // One seat makes an offer and another comes to answer it.
    if (has(subject, CONTROLS) && !has(subject, ".pad-row")) return view.show(subject);
    view.show(board ?? now.timeline.findLast((id) => has(id, CONTROLS)));
  }

  // A challenge to one friend makes it their turn.
  function followInvitation({ demo, messages, viewerId, channelId }, id) {
    const { ephemeral, mention_user_ids: named } = messages[id];
    const friends = demo.seats.filter((seat) => seat.id !== viewerId && named.includes(seat.id));
    const accept = [...view.find(id).querySelectorAll(CONTROLS)].some((each) =>
      each.innerText === "Accept"
    );
    if (ephemeral || !accept || friends.length !== 1 || !seats.following()) return;
    seats.go({ seat: friends[0].id, channel: channelId, message: id });
    toast(`You are in ${friends[0].name}'s seat, to answer.`);
  }

  function noticeMessages(now, running) {
    const newest = BigInt(last.timeline.at(-1) ?? 0);
    for (const id of now.timeline.filter((id) => BigInt(id) > newest)) {
      const answer = now.messages[id].ephemeral || Date.now() - actedAt < ANSWER_MS;
      if (answer) followInvitation(now, id);
      if (!brief(id)) {
        if (answer || !(running || planning())) view.show(id);
      } else if (!running && !has(view.subject(), ".pad-row")) view.show(id);
      else if (!view.inView(view.find(id))) toast(words(id));
    }
    const subject = view.subject();
    if (!view.find(subject)) {
      if (subject && subject !== view.home()) view.show(view.home());
    } else if (running && subject !== running && brief(subject)) {
      // A question has been answered, or "Thinking…" has become a few words.
      toast(words(subject));
      view.show(running);
    }
  }

  function noticeMatches(now) {
    for (const match of now.demo.matches) {
      const before = last.demo.matches.find(({ id }) => id === match.id);
      const own = match.changedBy === now.context.id;
      const changed = match.change !== before?.change;
      const board = match.boards.find(({ channel }) => channel === now.channelId)?.message;
      if (changed && own && board) {
        view.setBoard(board);
        // What is left of a plan after Submit stays in front, and so does its seat.
        if (!(planning() && pressed === view.subject())) view.show(board);
      }
      const passed = String(match.movers) !== String(before?.movers);
      const moved = String(channelsOf(match)) !== String(channelsOf(before));
      if ((passed || moved) && match.players.includes(now.viewerId)) {
        nextTurn = { id: match.id, moved };
      }
    }
  }
  const channelsOf = (match) => match?.boards.map(({ channel }) => channel);

  // It waits while the player plans, types or chooses.
  function takeTheTurn() {
    if (!nextTurn || planning() || page.inUse()) return;
    const now = page.snapshot(), { id, moved } = nextTurn;
    nextTurn = null;
    const match = now?.demo.matches.find((match) => match.id === id);
    const board = match?.boards.find(({ moverPlaysHere }) => moverPlaysHere);
    if (!seats.following() || !match?.movers.length || !board) return;
    const seat = match.movers.includes(now.viewerId) ? now.viewerId : match.movers[0];
    if (seat !== now.viewerId || moved) {
      seats.go({ seat, channel: board.channel, message: board.message });
    }
  }

  function update(now) {
    const running = runningBoard(now), linked = seats.arrivedAt(now);
    if (now.viewerId !== last?.viewerId || now.channelId !== last.channelId) {
      nextTurn = null;
      arrive(now);
    } else {
      if (running && running !== view.board()) {
        const wasOnBoard = view.subject() === view.board();
        view.setBoard(running);
        if (wasOnBoard) view.show(running);
      }
      noticeMessages(now, running);
    }
    if (linked) view.show(linked);
    if (last) noticeMatches(now);
    last = now;
    takeTheTurn();
  }

  ui.messageList.addEventListener("click", ({ target }) => {
    const id = target.closest(".channel-message")?.dataset.messageId;
    if (target.closest(".dismiss")) page.dispatch("refresh", { dismiss: id });
    else if (target.closest(`${CONTROLS}, .select-option`)) {
      actedAt = Date.now();
      pressed = id;
      view.show(id);
    }
  }, true);
  for (const kind of ["click", "keydown"]) {
    for (const form of [ui.composerForm, ui.modal]) {
      form.addEventListener(kind, () => {
        actedAt = Date.now();
        pressed = null;
      }, true);
    }
  }
  view.back.addEventListener("click", () => {
    seats.go({ channel: page.snapshot().channelId, message: view.home() });
  });
  setInterval(takeTheTurn, 250);
  return { update };
}
