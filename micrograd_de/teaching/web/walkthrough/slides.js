// Lays the page out for printing: a copy of it for each step, as on a 1280×720 projector.
// What the page would scroll continues on further slides.
// In the training mode, the page itself is the only slide.

import { getById, isVisible, queryAll } from "../shared/dom.js";
import { lastStepIndex, payload } from "./payload.js";
import { renderPage } from "./render.js";
import { fitFormulas, getOverflowRatio } from "./scrolling.js";
import { cropDiagram, isDiagramTooLarge } from "./slide_diagram.js";
import { state } from "./state.js";

const ZOOM_FACTOR = 0.92; // for each attempt to fit an area
const MIN_ZOOM = 0.1;
const MIN_LIST_FONT_SIZE_REM = 0.8;
const MAX_TABLE_OVERFLOW_RATIO = 1.4; // larger value tables are left out

/** @type {import("./state.js").State | undefined} */
let stateBeforePrinting;

/** Whether the slides are in place of the page. */
export function isPrinting() {
  return stateBeforePrinting !== undefined;
}

/**
 * Shrink an area's content until it needs no scrolling.
 * @param {HTMLElement} area
 */
function shrinkToFit(area) {
  let zoom = 1;
  while (getOverflowRatio(area) > 1 && zoom > MIN_ZOOM) {
    zoom *= ZOOM_FACTOR;
    area.style.setProperty("--zoom", String(zoom));
  }
}

/**
 * Give each <select> of a slide the page's current value, which `cloneNode` does not copy.
 * @param {HTMLElement} slide
 */
function copySelectValues(slide) {
  for (const select of queryAll("select", slide)) select.value = getById(select.id).value;
}

/** Copy the page as it is, with each area shrunk to fit. */
function copyPage() {
  const areas = queryAll(".scrollable:not(#plots), h1");
  for (const area of areas) shrinkToFit(area);
  const slide = /** @type {HTMLElement} */ (getById("slide").cloneNode(true));
  copySelectValues(slide);
  for (const area of areas) area.style.removeProperty("--zoom");
  return slide;
}

/** Get the formulas that form a list, which can continue on another slide. */
function getListItems() {
  return queryAll("#formulas .columns > .formula").filter(isVisible);
}

function hasOverflowingList() {
  return getListItems().length > 1 && getOverflowRatio(getById("formulas")) > 1;
}

function hasCrampedList() {
  const fontSize = parseFloat(getById("formulas").style.fontSize);
  return hasOverflowingList() || (getListItems().length > 1 && fontSize < MIN_LIST_FONT_SIZE_REM);
}

/** Give a cramped list the space of the value tables, and then that of the diagram. */
function arrangeAreas() {
  const { classList } = getById("page");
  if (getOverflowRatio(getById("value-tables")) > MAX_TABLE_OVERFLOW_RATIO) {
    classList.add("full-width");
  }
  fitFormulas();
  for (const className of ["full-width", "without-diagram"]) {
    if (!hasCrampedList()) return;
    classList.add(className);
    fitFormulas();
  }
}

/**
 * Count how many of `items` fit into the formulas' area. The first one always does.
 * @param {HTMLElement[]} items
 */
function countFittingItems(items) {
  const { bottom } = getById("formulas").getBoundingClientRect();
  const firstOverflowing = items.findIndex((item) => item.getBoundingClientRect().bottom > bottom);
  return firstOverflowing === -1 ? items.length : Math.max(firstOverflowing, 1);
}

/** Distribute the step's list over as many slides as it needs. */
function paginateList() {
  const slides = [];
  let remainingItems = getListItems();
  while (remainingItems.length > 0) {
    const shownItems = remainingItems.slice(0, countFittingItems(remainingItems));
    remainingItems = remainingItems.slice(shownItems.length);
    for (const item of remainingItems) item.hidden = true;
    const slide = copyPage();
    for (const item of queryAll(".formula[hidden]", slide)) item.remove();
    slides.push(slide);
    for (const item of shownItems) item.remove();
    for (const item of remainingItems) item.hidden = false;
  }
  delete getById("formulas").dataset.contentId; // so that the removed items are rendered again
  return slides;
}

/** Create a slide with only the diagram, as an overview for those that show excerpts of it. */
function createOverviewSlide() {
  getById("page").classList.add("diagram-only");
  const slide = copyPage();
  getById("page").classList.remove("diagram-only");
  return slide;
}

/**
 * Number the slides of one step, as in "17 / 17 (2/3)".
 * @param {HTMLElement[]} slides
 */
function numberSlides(slides) {
  for (const [index, slide] of slides.entries()) {
    slide.querySelector("#step-counter")?.append(` (${index + 1}/${slides.length})`);
  }
}

/** @param {number} stepIndex */
function createStepSlides(stepIndex) {
  state.stepIndex = stepIndex;
  renderPage();
  const needsOverview = (stepIndex === 0 || stepIndex === lastStepIndex) && isDiagramTooLarge();
  arrangeAreas();
  const slides = hasOverflowingList() ? paginateList() : [copyPage()];
  if (isDiagramTooLarge()) slides.forEach(cropDiagram);
  getById("page").classList.remove("without-diagram");
  if (needsOverview) slides.push(createOverviewSlide());
  if (slides.length > 1) numberSlides(slides);
  return slides;
}

/** Put the slides in place of the page. */
export function createSlides() {
  if (isPrinting()) return;
  stateBeforePrinting = { ...state };
  document.documentElement.classList.add("printing");
  state.isEditing = false;
  state.selectedKey = "";
  if (state.isTraining) {
    renderPage();
    return;
  }
  const slides = payload.steps.flatMap((_, stepIndex) => createStepSlides(stepIndex));
  const original = getById("slide");
  // They go in front, since every diagram takes its arrowhead from the document's first one.
  original.before(...slides);
  original.hidden = true;
}

/** Bring the page and its state back. The caller renders it. */
export function removeSlides() {
  for (const slide of queryAll("#slide").slice(0, -1)) slide.remove();
  getById("slide").hidden = false;
  document.documentElement.classList.remove("printing");
  Object.assign(state, stateBeforePrinting);
  stateBeforePrinting = undefined;
}
