// Swaps the page for its slides while the browser prints.

import { interruptActivity, refreshPage } from "./actions.js";
import { createSlides, isPrinting, removeSlides } from "./slides.js";

let areSlidesRequested = false;

/** Print this page alone, as slides. */
export function printSlides() {
  areSlidesRequested = true;
  window.print(); // dispatches beforeprint before it returns
  areSlidesRequested = false;
}

/** Prepare the slides. When a notebook prints, its frame keeps showing the current step. */
export function handleBeforePrint() {
  const isEmbedded = window.parent !== window;
  if (isEmbedded && !areSlidesRequested) return;
  interruptActivity();
  createSlides();
}

/** Return to the page as it was. */
export function handleAfterPrint() {
  if (!isPrinting()) return;
  removeSlides();
  refreshPage();
}
