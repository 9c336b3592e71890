// A plot with axes, lines, markers and a heatmap. It knows nothing of networks.

import { getById, queryAll } from "../../shared/dom.js";
import { computeTicks, formatTick } from "./axes.js";
import { paintHeatmap } from "./heatmap.js";

/**
 * @import { Point, Range } from "./axes.js"
 * @import { ColorMap } from "./heatmap.js"
 * @typedef {Record<string, string | number>} Attributes
 * @typedef {object} MarkerStyle
 * @property {string} color
 * @property {number} [radius] in em
 * @property {string} [shape] one of MARKER_SHAPES
 * @property {Attributes} [attributes]
 */

export const MARKER_SHAPES = ["●", "■", "◆"];

/** A point that interrupts a line. */
export const GAP = { x: NaN, y: NaN };

const TEXT_COLOR = "#1b1b1b";
const MAX_Y_INTERVALS = 4;
const MIN_X_INTERVALS = 3;
const MIN_TICK_LABEL_LENGTH = 3; // characters, so that short labels do not move the axis
const MAX_AXIS_LENGTHS = 99; // far points are clamped, since SVG has limited precision

/** Lengths in em. */
const LAYOUT = {
  leftMargin: 0.9,
  rightMargin: 0.8,
  bottomMargin: 1.5,
  digitWidth: 0.55,
  letterWidth: 0.45,
  labelGap: 0.3,
  lineHeight: 1.2,
  textAscent: 0.8,
  xTickBaseline: 1.1,
  xTickSpacing: 4.5,
  markerRadius: 0.35,
};

/** @param {string} text */
function escapeText(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

/**
 * @param {string} tag
 * @param {Attributes} attributes which must contain no user's text
 */
function formatElement(tag, attributes, content = "") {
  const pairs = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`);
  return `<${tag} ${pairs.join(" ")}>${content}</${tag}>`;
}

/**
 * Get the position of a number on an axis, from 0 at its start to 1 at its end.
 * @param {number} number
 * @param {Range} range
 */
function normalizeToRange(number, { min, max }) {
  const fraction = (number - min) / (max - min);
  return Math.max(-MAX_AXIS_LENGTHS, Math.min(MAX_AXIS_LENGTHS, fraction));
}

/** @param {Point} point */
function isFinitePoint({ x, y }) {
  return Number.isFinite(x) && Number.isFinite(y);
}

/** Collects SVG elements, which `render` puts into a figure of the page. */
export class Chart {
  /**
   * @param {string} figureId
   * @param {{ xRange: Range, yRange: Range, xLabel?: string, yLabel?: string }} axes
   */
  constructor(figureId, { xRange, yRange, xLabel = "", yLabel = "" }) {
    this.figureId = figureId;
    this.xRange = xRange;
    this.yRange = yRange;
    /** @type {string[]} The data, which is clipped to the plot area. */
    this.shapes = [];
    /** @type {string[]} The axes and all text. */
    this.annotations = [];

    const [container] = queryAll(".plot-area", getById(figureId));
    this.svg = /** @type {SVGElement} */ (container.querySelector("svg"));
    this.canvas = /** @type {HTMLCanvasElement} */ (container.querySelector("canvas"));
    this.hasHeatmap = false;

    // The plot area, in pixels
    this.em = parseFloat(getComputedStyle(container).fontSize);
    const yTicks = computeTicks(yRange, MAX_Y_INTERVALS);
    const labelLengths = yTicks.map((tick) => formatTick(tick).length);
    const labelLength = Math.max(MIN_TICK_LABEL_LENGTH, ...labelLengths);
    const right = this.em * (LAYOUT.rightMargin + LAYOUT.letterWidth * xLabel.length);
    this.left = this.em * (LAYOUT.leftMargin + LAYOUT.digitWidth * labelLength);
    this.width = container.clientWidth - this.left - right;
    this.height = container.clientHeight - LAYOUT.bottomMargin * this.em;

    const axisPath = `M${this.left},0v${this.height}h${this.width}`;
    this.annotations.push(formatElement("path", { class: "axis", d: axisPath }));
    this.drawXLabels(xLabel);
    this.drawYLabels(yLabel, yTicks);
  }

  /** @param {string} axisLabel */
  drawXLabels(axisLabel) {
    const intervalCount = Math.max(MIN_X_INTERVALS, this.width / this.em / LAYOUT.xTickSpacing);
    const y = this.height + LAYOUT.xTickBaseline * this.em;
    for (const tick of computeTicks(this.xRange, intervalCount)) {
      this.drawText(formatTick(tick), { x: this.toPixelX(tick), y }, "middle");
    }
    const x = this.left + this.width + LAYOUT.labelGap * this.em;
    this.drawText(axisLabel, { x, y: this.height }, "start");
  }

  /**
   * @param {string} axisLabel
   * @param {number[]} ticks
   */
  drawYLabels(axisLabel, ticks) {
    const gap = LAYOUT.labelGap * this.em;
    for (const tick of ticks) {
      const y = Math.max(LAYOUT.textAscent * this.em, this.toPixelY(tick) + gap);
      this.drawText(formatTick(tick), { x: this.left - gap, y }, "end");
    }
    this.drawText(axisLabel, { x: this.left + gap, y: this.em }, "start");
  }

  /** @param {number} x */
  toPixelX(x) {
    return this.left + this.width * normalizeToRange(x, this.xRange);
  }

  /** @param {number} y */
  toPixelY(y) {
    return this.height * (1 - normalizeToRange(y, this.yRange));
  }

  /**
   * Convert a mouse event's position to the x axis.
   * @param {number} clientX
   */
  fromClientX(clientX) {
    const fraction = (clientX - this.svg.getBoundingClientRect().left - this.left) / this.width;
    return this.xRange.min + fraction * (this.xRange.max - this.xRange.min);
  }

  /**
   * @param {string} text
   * @param {Point} position of the baseline, in pixels
   * @param {"start" | "middle" | "end"} anchor
   */
  drawText(text, { x, y }, anchor, color = TEXT_COLOR) {
    const attributes = { x, y, "text-anchor": anchor, fill: color };
    this.annotations.push(formatElement("text", attributes, escapeText(text)));
  }

  /**
   * Draw a centered line of text at the top of the plot.
   * @param {string} text
   * @param {{ row?: number, color?: string }} [options]
   */
  drawNote(text, { row = 0, color = TEXT_COLOR } = {}) {
    const position = { x: this.left + this.width / 2, y: (1 + LAYOUT.lineHeight * row) * this.em };
    this.drawText(text, position, "middle", color);
  }

  /**
   * @param {Point[]} points the line is interrupted where one is not finite
   * @param {string} className its style in plots.css
   * @param {string} [color] in place of the style's
   */
  drawLine(points, className, color) {
    let path = "";
    let command = "M";
    for (const point of points) {
      if (isFinitePoint(point)) {
        path += `${command}${this.toPixelX(point.x)},${this.toPixelY(point.y)}`;
        command = "L";
      } else {
        command = "M";
      }
    }
    const style = color ? `stroke: ${color}` : "";
    this.shapes.push(formatElement("path", { class: className, style, d: path }));
  }

  /**
   * @param {Point} point
   * @param {MarkerStyle} style
   */
  drawMarker(point, { color, radius = LAYOUT.markerRadius, shape = "●", attributes }) {
    if (!isFinitePoint(point)) return;
    const x = this.toPixelX(point.x);
    const y = this.toPixelY(point.y);
    const pixelRadius = radius * this.em;
    // Each shape is a square: with round corners, as it is, or rotated.
    const square = {
      x: x - pixelRadius,
      y: y - pixelRadius,
      width: 2 * pixelRadius,
      height: 2 * pixelRadius,
      rx: shape === "●" ? pixelRadius : 0,
      transform: `rotate(${shape === "◆" ? 45 : 0} ${x} ${y})`,
    };
    this.shapes.push(
      formatElement("rect", { ...square, fill: color, stroke: "white", ...attributes }),
    );
  }

  /**
   * Color the background of the plot area.
   * @param {ArrayLike<number>[]} grids each in the order of `makeGrid`
   * @param {ColorMap} colorMap
   */
  drawHeatmap(grids, colorMap) {
    paintHeatmap(this.canvas, grids, colorMap);
    this.canvas.style.left = `${this.left}px`;
    this.canvas.style.width = `${this.width}px`;
    this.canvas.style.height = `${this.height}px`;
    this.hasHeatmap = true;
  }

  /** Replace the figure's content by what has been drawn. */
  render() {
    const clipId = `clip-${this.figureId}`;
    const area = formatElement("rect", { x: this.left, width: this.width, height: this.height });
    this.canvas.hidden = !this.hasHeatmap;
    this.svg.innerHTML = [
      formatElement("clipPath", { id: clipId }, area),
      formatElement("g", { "clip-path": `url(#${clipId})` }, this.shapes.join("")),
      ...this.annotations,
    ].join("");
  }
}
