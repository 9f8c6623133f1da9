// Runs a command that is typed straight through, such as "/move n ne" or "/play level:2".
// simcord would post it as chat unless it had been picked from the list.
import { toast } from "./toast.js";

class Mistake extends Error {}

const plain = (text) => String(text).toLowerCase().replace(/[@#\s]/g, "");

function readValue(option, text, demo) {
  const named = (things) => things.map(({ id, name }) => ({ name, value: id }));
  const choices = {
    boolean: [{ name: "True", value: true }, { name: "False", value: false }],
    user: named(demo.seats),
    channel: named(demo.channels),
  }[option.type] ?? option.choices ?? [];
  if (!choices.length) return text;
  const choice = choices.find(({ name, value }) => [name, value].map(plain).includes(plain(text)));
  if (choice) return option.type === "boolean" ? choice.value : String(choice.value);
  const names = choices.map(({ name }) => name).join(", ");
  throw new Mistake(`${option.name} cannot be “${text}”. It is one of: ${names}.`);
}

// Words before any "name:" belong to the first option.
function readOptions({ invocation, options }, text, demo) {
  const names = options.map(({ name }) => name).join("|") || "$^";
  const [unnamed, ...rest] = text.split(new RegExp(`(?:^|\\s)(${names}):`));
  const typed = {};
  if (unnamed.trim()) {
    if (!options.length) throw new Mistake(`/${invocation} takes no options.`);
    typed[options[0].name] = unnamed.trim();
  }
  while (rest.length) typed[rest.shift()] = rest.shift().trim();
  const values = {};
  for (const option of options) {
    if (typed[option.name]) values[option.name] = readValue(option, typed[option.name], demo);
    else if (option.required) throw new Mistake(`/${invocation} needs its ${option.name}.`);
  }
  return values;
}

export function startTypedCommands({ ui, request, dispatch, snapshot, waiting }) {
  let commands = Promise.resolve([]), listed = null, complete = [], sending = false;
  const typed = () => (ui.composer.isConnected ? ui.composer.value.trim() : "");
  const idle = async () => {
    while (waiting()) await new Promise((resolve) => setTimeout(resolve, 20));
  };

  async function run(text) {
    const command = (await commands).find(({ invocation }) =>
      `${text.toLowerCase()} `.startsWith(`/${invocation} `)
    );
    if (!command) {
      throw new Mistake(`This seat has no command ${text.split(/\s/)[0]}. Type / for the list.`);
    }
    const options = readOptions(
      command,
      text.slice(command.invocation.length + 1),
      snapshot().demo,
    );
    await idle();
    const { commandId, path, schemaFingerprint } = command;
    dispatch("run_command", {
      command_id: commandId,
      path,
      schema_fingerprint: schemaFingerprint,
      options,
    });
    const { requestId } = window.simcordPreview.pendingAction ?? {};
    // It is cleared now, because the seat does not follow the turn while something is typed.
    write("");
    await idle();
    // By now the last action may be a later one, such as the page following the turn.
    const last = window.simcordPreview.lastAction;
    if (last?.rejected && last.requestId === requestId) {
      write(text);
      throw new Mistake(`/${command.invocation} cannot take that. Pick it from the list instead.`);
    }
  }

  function write(text) {
    ui.composer.value = text;
    ui.composer.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async function send(event) {
    event.preventDefault();
    event.stopPropagation();
    if (sending) return;
    sending = true;
    try {
      await run(typed());
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      toast(error.message);
    } finally {
      sending = false;
    }
  }

  document.addEventListener("submit", (event) => {
    if (event.target === ui.composerForm && typed().startsWith("/")) send(event);
  }, true);
  // Enter on a command's name picks it from the list, which is of use only if it needs more.
  ui.composerForm.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && complete.includes(typed().toLowerCase())) send(event);
  }, true);

  function update(now) {
    if (listed === now.commands.fingerprint) return;
    listed = now.commands.fingerprint;
    commands = request("/api/commands").then(({ entries }) => {
      complete = entries.filter(({ options }) => !options.some(({ required }) => required))
        .map(({ invocation }) => `/${invocation}`);
      return entries;
    });
  }
  return { update };
}
