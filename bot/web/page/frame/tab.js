// The browser's tab, which shows from afar whose turn it is.
import { set } from "../dom.js";
import { t } from "./texts.js";

/** @type {(text: string, calling: boolean) => void} */
export function showInTab(text, calling) {
  document.title = [calling ? `● ${text}` : text, t("title")].filter(Boolean).join(" · ");
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-8 -8 16 16">
    <rect x="-8" y="-8" width="16" height="16" rx="4" fill="${calling ? "#dc2838" : "#145434"}"/>
    <circle r="5.5" fill="#fff"/><path d="M0-3L2.9-.9L1.8 2.4H-1.8L-2.9-.9z"/></svg>`;
  const icon = document.querySelector("link[rel=icon]");
  if (icon) set(icon, { href: `data:image/svg+xml,${encodeURIComponent(picture)}` });
}
