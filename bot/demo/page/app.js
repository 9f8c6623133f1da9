// Added to simcord's app.js, whose variables it uses: it joins the demo's modules to the page.
import { startCountdowns } from "./countdowns.js";
import { startFollowing } from "./following.js";
import { startSeats } from "./seats.js";
import { startTypedCommands } from "./typed-commands.js";
import { startView } from "./view.js";

{
  const page = {
    ui,
    request,
    dispatch,
    snapshot: () => state.snapshot,
    waiting: () => actions.admissionBlocked(),
    // Whether a change of seat would throw away something half done.
    inUse: () =>
      Boolean(state.dropdown || state.modalHandle || ui.composer.value || !ui.composer.isConnected),
  };
  const view = startView(page);
  const seats = startSeats(page, view);
  const parts = [view, seats, startFollowing(page, view, seats), startTypedCommands(page)];
  startCountdowns();

  const render = renderSnapshot;
  renderSnapshot = (...given) => {
    render(...given);
    if (state.snapshot?.demo) for (const part of parts) part.update(state.snapshot);
  };
  document.title = "Paper soccer demo";
}
