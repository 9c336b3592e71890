// English and German text. The current language is the `lang` attribute of <html>.

import { setPressedButton } from "./dom.js";

/** @typedef {{ en: string, de: string }} LocalizedText */

/**
 * Get the text in the current language, with each `{name}` in `fields` filled in.
 * Other braces are kept, since a user's label may contain them.
 * @param {LocalizedText} text
 * @param {Record<string, unknown>} [fields]
 */
export function localize(text, fields = {}) {
  const template = document.documentElement.lang === "de" ? text.de : text.en;
  return template.replace(/\{(\w+)\}/g, (placeholder, name) =>
    Object.hasOwn(fields, name) ? String(fields[name]) : placeholder,
  );
}

/**
 * Switch the page and its title to a language. The markup has both, and CSS hides the other one.
 * @param {string} lang
 * @param {LocalizedText} title
 */
export function setLanguage(lang, title) {
  // Writing the attribute restyles the whole page, even if its value stays the same.
  if (document.documentElement.lang !== lang) document.documentElement.lang = lang;
  document.title = localize(title);
  setPressedButton("lang", lang);
}
