// The arithmetic of axes: ranges, ticks and grids.

/**
 * @typedef {{ min: number, max: number }} Range
 * @typedef {{ x: number, y: number }} Point
 */

const MARGIN_FRACTION = 0.08;
const MIN_RELATIVE_SPAN = 1e-4; // the labels of a narrower range would all be the same
const MAX_ZOOM_OUT = 5;
const TICK_MULTIPLES = [1, 2, 5];
const TICK_DIGITS = 6;
const MIN_SCIENTIFIC_TICK = 1e5;

/**
 * Compute a range that contains all finite numbers, with a margin at both ends.
 * @param {number[]} numbers
 * @param {number} [minMargin]
 * @returns {Range}
 */
export function computeAxisRange(numbers, minMargin = 0) {
  const finiteNumbers = numbers.filter(Number.isFinite);
  const min = finiteNumbers.length > 0 ? Math.min(...finiteNumbers) : 0;
  const max = finiteNumbers.length > 0 ? Math.max(...finiteNumbers) : 1;
  const isFlat = max - min <= MIN_RELATIVE_SPAN * Math.abs(max);
  const scale = isFlat ? Math.abs(max) : max - min;
  const margin = Math.max(minMargin, MARGIN_FRACTION * scale) || 1;
  return { min: min - margin, max: max + margin };
}

/**
 * Choose the range of a whole run, which keeps an axis steady while the reader retraces it,
 * unless a later divergence would shrink the iterations so far to a dot.
 * @param {Range} pastRange of the iterations up to the current one
 * @param {Range} fullRange of all iterations
 */
export function chooseHistoryRange(pastRange, fullRange) {
  const zoomOut = (fullRange.max - fullRange.min) / (pastRange.max - pastRange.min);
  return zoomOut <= MAX_ZOOM_OUT ? fullRange : pastRange;
}

/**
 * Add space above a range, for a plot's annotations.
 * @param {Range} range
 * @param {number} fraction of the range's length
 * @returns {Range}
 */
export function addHeadroom({ min, max }, fraction) {
  return { min, max: max + fraction * (max - min) };
}

/**
 * Make `count` evenly spaced numbers from one end of a range to the other.
 * @param {Range} range
 * @param {number} count
 */
export function linspace({ min, max }, count) {
  return Array.from({ length: count }, (_, index) => min + ((max - min) * index) / (count - 1));
}

/**
 * Make a grid of `size` × `size` points, row by row from the bottom.
 * @param {Range} xRange
 * @param {Range} yRange
 * @param {number} size
 * @returns {Point[]}
 */
export function makeGrid(xRange, yRange, size) {
  const xValues = linspace(xRange, size);
  return linspace(yRange, size).flatMap((y) => xValues.map((x) => ({ x, y })));
}

/**
 * Choose round numbers that divide a range into at most `maxIntervalCount` intervals, or into
 * more if a single tick would leave the scale open.
 * @param {Range} range
 * @param {number} maxIntervalCount
 * @returns {number[]}
 */
export function computeTicks({ min, max }, maxIntervalCount) {
  const powerOfTen = 10 ** Math.floor(Math.log10((max - min) / maxIntervalCount));
  const multiple = TICK_MULTIPLES.find(
    (factor) => (max - min) / (factor * powerOfTen) <= maxIntervalCount,
  );
  const spacing = powerOfTen * (multiple ?? 10);
  const firstIndex = Math.ceil(min / spacing);
  const count = Math.floor(max / spacing) - firstIndex + 1;
  if (count < 2) return computeTicks({ min, max }, maxIntervalCount + 1);
  return Array.from({ length: count }, (_, offset) => (firstIndex + offset) * spacing);
}

/**
 * Format a tick's label, without the roundoff error of its computation.
 * @param {number} tick
 */
export function formatTick(tick) {
  const rounded = Number(tick.toPrecision(TICK_DIGITS));
  const text = Math.abs(tick) >= MIN_SCIENTIFIC_TICK ? rounded.toExponential() : String(rounded);
  return text.replace("+", "").replaceAll("-", "−");
}
