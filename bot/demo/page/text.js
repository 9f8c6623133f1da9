// Added to simcord's text.js: it marks the times that countdowns.js keeps current.
import { count } from "./countdowns.js";

{
  const render = renderTimestamp;
  renderTimestamp = (parent, token, options) => {
    render(parent, token, options);
    if (token.style === "R" && parent.lastChild.dateTime) count(parent.lastChild);
  };
}
