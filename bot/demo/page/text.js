// Added to simcord's text.js: it marks the times that clock.js keeps current.
import { count } from "./clock.js";

{
  const render = renderTimestamp;
  renderTimestamp = (parent, token, options) => {
    render(parent, token, options);
    if (token.style === "R" && parent.lastChild.dateTime) count(parent.lastChild);
  };
}
