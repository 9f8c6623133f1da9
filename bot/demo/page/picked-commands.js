// Makes a command that was picked from the list behave as it does in Discord.
export function startPickedCommands({ ui: { composerForm: form } }) {
  // Whether the player has typed, or moved in the open list, since the last pick.
  let choosing = false;
  form.addEventListener("input", (event) => {
    if (event.isTrusted) choosing = true;
  }, true);
  form.addEventListener("click", () => {
    choosing = false;
  }, true);

  // simcord opens a list again after each pick, so Enter would pick for ever and never send.
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "ArrowUp" || key === "ArrowDown") choosing = true;
    if (key !== "Enter" || event.isComposing) return;
    const filled = target.matches(".command-option-input") && target.value;
    const ready = filled || target.matches("body, .command-chip");
    if (ready && !choosing && form.querySelector(".command-row")) {
      event.preventDefault();
      event.stopPropagation();
      form.requestSubmit();
    }
    choosing = false;
  }, true);

  // simcord asks the bot for suggestions only when a field changes.
  form.addEventListener("focusin", ({ target }) => {
    if (target.matches(".command-option-input[role=combobox]") && !target.value) {
      target.dispatchEvent(new Event("input"));
    }
  });
}
