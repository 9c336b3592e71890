// The colors, markers and labels that the plots share.

import { formatNumber } from "../../shared/number_format.js";
import { payload } from "../payload.js";
import { MARKER_SHAPES } from "./chart.js";

// These match the lines of the same names in plots.css.
export const COST_COLOR = "#24324a";
export const DESCENT_COLOR = "#c4161c";
export const TANGENT_COLOR = "#0b7a35";

/** With more samples, markers are smaller, and the cost is evaluated at fewer points. */
const MAX_SMALL_DATASET_SIZE = 20;
export const isLargeDataset = payload.sampleCount > MAX_SMALL_DATASET_SIZE;

/**
 * Get the color and the marker of a class, or of one of several outputs.
 * @param {number} classIndex
 */
export function getClassStyle(classIndex) {
  const colors = payload.formatting.classColors;
  return {
    color: colors[classIndex % colors.length],
    shape: MARKER_SHAPES[classIndex % MARKER_SHAPES.length],
  };
}

/**
 * Format "name = number", with ≈ if the number is rounded.
 * @param {string} name
 * @param {number} number
 */
export function formatNamedValue(name, number) {
  const { text, isExact } = formatNumber(number);
  return `${name} ${isExact ? "=" : "≈"} ${text}`;
}
