// Added to simcord's app.js, whose variables it uses: it joins the demo's modules to the page.
import { startClock } from "./clock.js";
import { startFollowing } from "./following.js";
import { startPickedCommands } from "./picked-commands.js";
import { watchRequests } from "./requests.js";
import { startSeats } from "./seats.js";
import { startTouchBoard } from "./touch.js";
import { startTypedCommands } from "./typed-commands.js";
import { startView } from "./view.js";

{
  const page = {
    ui,
    request,
    dispatch,
    snapshot: () => state.snapshot,
    waiting: () => actions.admissionBlocked(),
    stuck: () => state.closed || Boolean(state.uncertainAction),
    // Whether a change of seat would throw away something half done.
    inUse: () =>
      Boolean(state.dropdown || state.modalHandle || ui.composer.value || !ui.composer.isConnected),
  };
  const view = startView(page);
  const seats = startSeats(page, view);
  const following = startFollowing(page, view, seats);
  const touch = startTouchBoard(page);
  const parts = [startClock(page), touch, view, seats, following, startTypedCommands(page)];
  startPickedCommands(page);
  watchRequests(page);
  // simcord would load 28 MB of fonts first. The browser loads the ones that it needs.
  presentation.fonts = () => Promise.resolve([]);
  // simcord would show times in the one zone that the server names.
  const present = presentation.update, timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  presentation.update = (snapshot, generation) =>
    present({ ...snapshot, profile: { ...snapshot.profile, timezone } }, generation);

  const render = renderSnapshot;
  renderSnapshot = (snapshot, generation, force) => {
    // simcord remembers a menu's last pick, and would ignore the same path on the next turn.
    if (snapshot !== state.snapshot && !state.dropdown && !state.modalHandle) {
      selections.reset();
      selections.observe(snapshot);
    }
    render(snapshot, generation, force || state.pendingAction?.kind === "select");
    if (state.snapshot?.demo) { for (const part of parts) part.update(state.snapshot); }
  };
  document.title = "Paper soccer demo";
}
