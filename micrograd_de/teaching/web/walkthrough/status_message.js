// The line above the footer that says what is happening, or why something has not happened.

import { getById, setText } from "../shared/dom.js";
import { localize } from "../shared/localization.js";
import { isCatchingUp } from "./history.js";
import { payload } from "./payload.js";
import { state } from "./state.js";

/**
 * @typedef {object} StatusMessage
 * @property {import("../shared/localization.js").LocalizedText} text
 * @property {Record<string, string | number>} [fields] for the placeholders in `text`
 * @property {boolean} [isNeutral] it is not an error
 */

/** @type {StatusMessage | undefined} */
let currentMessage;

/**
 * Replace the message, or clear it with undefined. It appears with the next rendering.
 * @param {StatusMessage | undefined} message
 */
export function setStatusMessage(message) {
  currentMessage = message;
}

/** Whether a message is set. */
export function hasStatusMessage() {
  return currentMessage !== undefined;
}

/** @returns {StatusMessage | undefined} */
function getDisplayedMessage() {
  if (!isCatchingUp()) return currentMessage;
  const fields = { iteration: state.iteration };
  return { text: payload.messages.loadingLink, fields, isNeutral: true };
}

/** Show the message in the current language. */
export function renderStatusMessage() {
  const message = getDisplayedMessage();
  setText(getById("message"), message ? localize(message.text, message.fields) : "");
  getById("message").classList.toggle("is-error", message !== undefined && !message.isNeutral);
}
