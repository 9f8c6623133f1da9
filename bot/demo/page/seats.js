// The bar at the top, and the links in messages: ways to another seat, channel or thread.
import { node } from "./dom.js";
import { toast } from "./toast.js";

const KEPT = "paper-soccer-demo";

export function startSeats({ ui, dispatch, snapshot }, view) {
  const picker = (id, label) => Object.assign(node("select"), { id, ariaLabel: label });
  const seat = picker("seat", "Seat"), channel = picker("channel", "Channel");
  const follow = Object.assign(node("input"), { id: "follow", type: "checkbox" });
  const followLabel = node("label", "", "Follow the turn");
  followLabel.prepend(follow);
  ui.toolbar.prepend(Object.assign(node("div"), { id: "seats" }));
  ui.toolbar.firstChild.append(channel, seat, followLabel);

  // A reload opens a new page on the server, in the first seat.
  let beforeReload = JSON.parse(sessionStorage.getItem(KEPT));
  follow.checked = beforeReload?.follow ?? true;
  const keep = () => {
    const { viewerId, channelId } = snapshot();
    const kept = { seat: viewerId, channel: channelId, follow: follow.checked };
    sessionStorage.setItem(KEPT, JSON.stringify(kept));
  };
  let goingTo = null, drawn = "";

  // Either of `seat` and `channel` may be left out. It stays as it is, if the other allows that.
  function go({ seat: seatId, channel: channelId, message }) {
    const { demo, viewerId, channelId: here } = snapshot();
    const current = demo.channels.filter(({ id }) => id === here);
    const place = channelId !== undefined
      ? demo.channels.find(({ id }) => id === channelId)
      : [...current, ...demo.channels].find(({ seats }) => seats.includes(seatId));
    if (!place) return toast("That link leads outside the demo.");
    seatId = [seatId, viewerId, ...place.seats].find((id) => place.seats.includes(id));
    const stays = seatId === viewerId && place.id === here;
    if (stays && !message) return;
    if (stays && view.find(message)) return view.show(message);
    goingTo = { seat: seatId, channel: place.id, message, from: snapshot().context.generation };
    dispatch("refresh", { go: goingTo });
  }

  function draw({ seats, channels }) {
    seat.replaceChildren(...seats.map(({ id, name }) => new Option(name, id)));
    channel.replaceChildren(
      ...channels.map(({ id, name, server, thread }) =>
        new Option(thread ? `↳ ${name}` : `${server} #${name}`, id)
      ),
    );
  }

  function update({ demo, viewerId, channelId }) {
    // Drawing a list again would close it under the player's finger.
    if (drawn !== (drawn = JSON.stringify(demo.channels))) draw(demo);
    seat.value = viewerId;
    channel.value = channelId;
    const kept = beforeReload;
    beforeReload = null;
    if (demo.channels.some(({ id }) => id === kept?.channel)) go(kept);
    else keep();
  }

  // The message that `go` was asked for, when the page has just got there.
  function arrivedAt({ context }) {
    if (!goingTo || context.generation === goingTo.from) return null;
    const { message } = goingTo;
    goingTo = null;
    return message;
  }

  function followLink(event) {
    const { toChannel, toMessage } = event.target.closest("[data-to-channel]")?.dataset ?? {};
    if (toChannel !== undefined) go({ channel: toChannel, message: toMessage });
  }

  seat.addEventListener("change", () => go({ seat: seat.value }));
  channel.addEventListener("change", () => go({ channel: channel.value }));
  follow.addEventListener("change", keep);
  ui.messageList.addEventListener("click", followLink);
  ui.messageList.addEventListener("keydown", (event) => event.key === "Enter" && followLink(event));
  return { update, go, arrivedAt, following: () => follow.checked };
}
