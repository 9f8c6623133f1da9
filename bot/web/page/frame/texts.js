// The page's texts, which the server sends in the player's language: see bot/web/texts.py.

/** These are needed before the server has been reached. @type {Record<string, string>} */
let texts = { title: "Paper soccer", cutOff: "No connection. Trying again…" };

/** @type {(language: string, translated: Record<string, string>) => void} */
export function setTexts(language, translated) {
  texts = translated;
  document.documentElement.lang = language;
}

/** Values are never read as templates. @type {(key: string, values?: Record<string, string | number>) => string} */
export const t = (key, values = {}) =>
  (texts[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);

/** A step by its digit, in words. @type {(step: string) => string} */
export const direction = (step) => t(`step${step}`);
