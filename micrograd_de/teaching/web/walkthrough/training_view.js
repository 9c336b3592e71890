// Renders the training mode: its controls, the plots, and the diagram with all its numbers.

import { getById } from "../shared/dom.js";
import { highlightCells, renderCells } from "./cells.js";
import { getCurrentIteration, getHistory } from "./history.js";
import { values } from "./model.js";
import { lastStepIndex } from "./payload.js";
import { plotCost } from "./plots/cost_plot.js";
import { plotCostOverParameters } from "./plots/parameter_plot.js";
import { plotSamples } from "./plots/sample_plot.js";
import { state } from "./state.js";
import { isRunning } from "./trainer.js";

/** The parameter plot needs many forward passes, so a run gives it only this share of the time. */
const PARAMETER_PLOT_TIME_SHARE = 0.2;

let nextParameterPlotTime = 0;

function renderTrainingControls() {
  getById("x-parameter").value = state.xParameter;
  getById("y-parameter").value = state.yParameter;
  getById("speed").value = String(state.iterationsPerSecond);
  getById("run").ariaPressed = String(isRunning());
  getById("iteration-slider").max = String(getHistory().lastIteration);
  getById("iteration-slider").value = String(getCurrentIteration());
}

/** @param {string[]} keys */
function renderParameterPlot(keys) {
  const startTime = performance.now();
  if (isRunning() && startTime < nextParameterPlotTime) return;
  plotCostOverParameters(keys);
  const duration = performance.now() - startTime;
  nextParameterPlotTime = startTime + duration / PARAMETER_PLOT_TIME_SHARE;
}

/** Render the page in the training mode. */
export function renderTrainingView() {
  const plottedKeys = [...new Set([state.xParameter, state.yParameter])].filter(Boolean);
  renderCells(values, lastStepIndex);
  highlightCells({ inputKeys: plottedKeys });
  renderTrainingControls();
  // The plots share the space, so each must be shown or hidden before any is measured.
  getById("parameter-plot").hidden = plottedKeys.length === 0;
  plotSamples();
  plotCost();
  if (plottedKeys.length > 0) renderParameterPlot(plottedKeys);
}
