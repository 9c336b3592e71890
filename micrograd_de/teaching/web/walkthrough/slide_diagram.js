// Keeps the diagram on a slide legible. The page scrolls a large diagram to the current step;
// a slide shows an excerpt around that step instead.

import { getById } from "../shared/dom.js";

/** @typedef {{ x: number, y: number, width: number, height: number }} Bounds */

const MIN_ZOOM = 0.6; // text of 12px on a slide of 1280×720
const MAX_EXCERPT_ZOOM = 0.85;
const EXCERPT_MARGIN = 70; // around the highlighted cells, so that their boxes are complete

function getSvg() {
  return /** @type {SVGSVGElement} */ (getById("diagram").querySelector("svg"));
}

/** @param {string} selector */
function queryShapes(selector) {
  return /** @type {SVGGraphicsElement[]} */ ([...getSvg().querySelectorAll(selector)]);
}

/**
 * Get the zoom at which `bounds` fill the diagram's area.
 * @param {Bounds} bounds
 */
function computeZoom(bounds) {
  const area = getById("diagram");
  return Math.min(area.clientWidth / bounds.width, area.clientHeight / bounds.height);
}

/** Whether the diagram is displayed, and illegible as a whole. */
export function isDiagramTooLarge() {
  const zoom = computeZoom(getSvg().viewBox.baseVal);
  return zoom > 0 && zoom < MIN_ZOOM;
}

/**
 * Get the bounds of all of `shapes`, with a margin.
 * @param {SVGGraphicsElement[]} shapes
 * @returns {Bounds}
 */
function measureShapes(shapes) {
  const boxes = shapes.map((shape) => shape.getBBox());
  const x = Math.min(...boxes.map((box) => box.x)) - EXCERPT_MARGIN;
  const y = Math.min(...boxes.map((box) => box.y)) - EXCERPT_MARGIN;
  const right = Math.max(...boxes.map((box) => box.x + box.width)) + EXCERPT_MARGIN;
  const bottom = Math.max(...boxes.map((box) => box.y + box.height)) + EXCERPT_MARGIN;
  return { x, y, width: right - x, height: bottom - y };
}

/** Get the most that fits legibly: all that the step highlights, its results, or one cell. */
function findFocus() {
  const outputs = queryShapes("g.is-output");
  const [firstCell] = [...outputs, ...queryShapes("g.is-input"), ...queryShapes("g[data-key]")];
  const candidates = [queryShapes("g:is(.is-input, .is-output)"), outputs]
    .filter((shapes) => shapes.length > 0)
    .map(measureShapes);
  const legibleFocus = candidates.find((bounds) => computeZoom(bounds) >= MIN_ZOOM);
  return legibleFocus ?? measureShapes([firstCell]);
}

/**
 * Get the start of an excerpt along one axis: centered on the focus, but inside the diagram.
 * @param {{ center: number, length: number, diagramLength: number }} axis
 */
function computeExcerptStart({ center, length, diagramLength }) {
  const slack = diagramLength - length;
  if (slack < 0) return slack / 2;
  return Math.min(Math.max(center - length / 2, 0), slack);
}

/** @returns {Bounds} */
function chooseExcerpt() {
  const focus = findFocus();
  const diagram = getSvg().viewBox.baseVal;
  const zoom = Math.min(computeZoom(focus), MAX_EXCERPT_ZOOM);
  const width = getById("diagram").clientWidth / zoom;
  const height = getById("diagram").clientHeight / zoom;
  const x = computeExcerptStart({
    center: focus.x + focus.width / 2,
    length: width,
    diagramLength: diagram.width,
  });
  const y = computeExcerptStart({
    center: focus.y + focus.height / 2,
    length: height,
    diagramLength: diagram.height,
  });
  return { x, y, width, height };
}

/** @type {(outer: Bounds, inner: Bounds) => boolean} */
function containsBounds(outer, inner) {
  const containsX = inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width;
  const containsY = inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
  return containsX && containsY;
}

/**
 * Find the boxes and labels that `excerpt` would cut off, with all the text in those boxes.
 * @param {Bounds} excerpt
 */
function findClippedShapes(excerpt) {
  const clippedBoxes = queryShapes(":scope > rect")
    .map((box) => box.getBBox())
    .filter((bounds) => !containsBounds(excerpt, bounds));
  return queryShapes(":scope > :is(rect, text, g)").filter((shape) => {
    const bounds = shape.getBBox();
    const isInClippedBox = clippedBoxes.some((box) => containsBounds(box, bounds));
    return isInClippedBox || !containsBounds(excerpt, bounds);
  });
}

/**
 * Crop the copy of the diagram in `slide` to the current step. Edges run off its border.
 * @param {HTMLElement} slide a copy of the page as it is
 */
export function cropDiagram(slide) {
  const excerpt = chooseExcerpt();
  const clippedShapes = new Set(/** @type {Element[]} */ (findClippedShapes(excerpt)));
  const copy = /** @type {SVGSVGElement} */ (slide.querySelector("#diagram svg"));
  const originals = [...getSvg().children];
  const clippedCopies = [...copy.children].filter((_, index) =>
    clippedShapes.has(originals[index]),
  );
  for (const shape of clippedCopies) shape.remove();
  copy.setAttribute("viewBox", `${excerpt.x} ${excerpt.y} ${excerpt.width} ${excerpt.height}`);
}
