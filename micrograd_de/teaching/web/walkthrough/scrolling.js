// Handles content that is too large for its area: smaller type, scrolling, and overflow arrows.

import { getById, queryAll, setText } from "../shared/dom.js";
import { state } from "./state.js";

const FONT_SIZES_REM = [1, 0.9, 0.8, 0.72]; // for the formulas, in order of preference
const LARGE_FONT_SIZE_REM = 1.25;
const LARGE_AREA_REM = { width: 45, height: 16 };
const MATRIX_FONT_SIZE_REM = 0.8; // matrices that overflow even at this size get the full width
const SCROLLING_FONT_SIZE_REM = 0.9;
const MIN_FONT_SIZE_PX = 10.5;
const MAX_FITTABLE_OVERFLOW_RATIO = 2;
const MIN_HIDDEN_PX = 3; // less hidden content gets no arrow
const KEY_SCROLL_PX = { x: 80, y: 60 };

/**
 * Get the size of an area's content relative to the area. Above 1, it has to scroll.
 * @param {HTMLElement} area
 */
export function getOverflowRatio(area) {
  // The added pixel allows for rounding, and for a hidden area's size of 0.
  const vertical = area.scrollHeight / (area.clientHeight + 1);
  const horizontal = area.scrollWidth / (area.clientWidth + 1);
  return Math.max(vertical, horizontal);
}

/** @param {HTMLElement} area */
function listFontSizes(area) {
  const remInPixels = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const isLarge =
    area.clientWidth > LARGE_AREA_REM.width * remInPixels &&
    area.clientHeight > LARGE_AREA_REM.height * remInPixels;
  const sizes = isLarge ? [LARGE_FONT_SIZE_REM, ...FONT_SIZES_REM] : FONT_SIZES_REM;
  return sizes.filter((size) => size * remInPixels > MIN_FONT_SIZE_PX);
}

/** Give the formulas the largest font size at which they need no scrolling. */
export function fitFormulas() {
  const area = getById("formulas");
  if (state.view === "matrix") {
    area.style.fontSize = `${MATRIX_FONT_SIZE_REM}rem`;
    if (getOverflowRatio(area) > 1) getById("page").classList.add("full-width");
  }
  for (const size of listFontSizes(area)) {
    area.style.fontSize = `${size}rem`;
    const overflowRatio = getOverflowRatio(area);
    if (overflowRatio <= 1) return;
    if (overflowRatio > MAX_FITTABLE_OVERFLOW_RATIO) break;
  }
  area.style.fontSize = `${SCROLLING_FONT_SIZE_REM}rem`;
}

/**
 * Center an element in its area, unless it is in view. Unlike `scrollIntoView`, this never scrolls
 * the document, or a notebook that embeds it.
 * @param {Element} element
 * @param {HTMLElement} area
 */
export function scrollIntoArea(element, area) {
  const inner = element.getBoundingClientRect();
  const outer = area.getBoundingClientRect();
  /** @type {(start: "left" | "top", end: "right" | "bottom") => number} */
  function computeOffset(start, end) {
    const isInView = inner[start] >= outer[start] && inner[end] <= outer[end];
    return isInView ? 0 : (inner[start] + inner[end] - outer[start] - outer[end]) / 2;
  }
  area.scrollBy(computeOffset("left", "right"), computeOffset("top", "bottom"));
}

/** Scroll each area to what the step computes, or else to what it reads. */
export function scrollToHighlights() {
  for (const area of queryAll(".scrollable")) {
    const outputs = queryAll(".is-output:not(.edge)", area);
    const output = area.id === "formulas" ? outputs.at(0) : outputs.at(-1);
    const target = output ?? area.querySelector(".is-input:not(.edge)");
    if (target) scrollIntoArea(target, area);
  }
}

/** @param {HTMLElement} area */
function measureOverflow(area) {
  const hiddenPixels = {
    "←": area.scrollLeft,
    "↑": area.scrollTop,
    "↓": area.scrollHeight - area.clientHeight - area.scrollTop,
    "→": area.scrollWidth - area.clientWidth - area.scrollLeft,
  };
  const directions = Object.entries(hiddenPixels).filter(([, pixels]) => pixels > MIN_HIDDEN_PX);
  return {
    id: `overflow-${area.id}`,
    arrows: directions.map(([arrow]) => arrow).join(""),
    right: area.offsetLeft + area.clientWidth,
    bottom: area.offsetTop + area.clientHeight,
  };
}

/** @param {string} id */
function createOverflowIndicator(id) {
  const indicator = document.createElement("div");
  indicator.id = id;
  indicator.className = "overflow-indicator";
  indicator.ariaHidden = "true";
  return document.body.appendChild(indicator);
}

/** Show arrows in the corner of each area that point to its hidden content. */
export function renderOverflowIndicators() {
  // All areas are measured before any indicator changes, so that there is only one layout.
  const measurements = queryAll(".scrollable").map(measureOverflow);
  for (const { id, arrows, right, bottom } of measurements) {
    const indicator = document.getElementById(id) ?? createOverflowIndicator(id);
    setText(indicator, arrows);
    indicator.hidden = arrows === "";
    indicator.style.left = `${right}px`;
    indicator.style.top = `${bottom}px`;
  }
}

/**
 * Scroll the area that has the focus, or else the first one that can scroll along this axis.
 * @param {{ x: number, y: number }} direction a unit vector along one axis
 */
export function scrollByKey(direction) {
  const areas = queryAll(".scrollable");
  const focusedAreas = areas.filter((area) => area.contains(document.activeElement));
  const scrollableArea = [...focusedAreas, getById("formulas"), ...areas].find((area) =>
    direction.x ? area.scrollWidth > area.clientWidth : area.scrollHeight > area.clientHeight,
  );
  scrollableArea?.scrollBy(KEY_SCROLL_PX.x * direction.x, KEY_SCROLL_PX.y * direction.y);
}
