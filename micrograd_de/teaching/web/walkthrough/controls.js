// Completes the controls that depend on the problem. It runs once, before the first rendering.

import { getById, queryAll } from "../shared/dom.js";
import { getCellKey } from "./cells.js";
import { lastStepIndex, parameterKeys, payload } from "./payload.js";

/** Make a button of each δ in the head of the δ table, so that the keyboard reaches it. */
function addDeltaButtons() {
  for (const table of queryAll("#value-tables table")) {
    if (!table.querySelector("[data-first-step]")) continue;
    const deltaKeys = queryAll("tr:last-child td", table).map(getCellKey);
    for (const [column, header] of queryAll("tr:first-child th + th", table).entries()) {
      const button = document.createElement("button");
      button.append(...header.childNodes);
      header.append(button);
      header.dataset.key = deltaKeys[column];
    }
  }
}

function markEditableCells() {
  for (const cell of queryAll("#diagram [data-key]")) {
    cell.classList.toggle("editable", payload.userInputKeys.includes(getCellKey(cell)));
  }
}

function addOptions() {
  for (const select of [getById("x-parameter"), getById("y-parameter")]) {
    select.append(new Option("–", ""));
    for (const key of parameterKeys) select.append(new Option(key, key));
  }
  for (let sampleNumber = 1; sampleNumber <= payload.sampleCount; sampleNumber++) {
    getById("sample").append(new Option(String(sampleNumber)));
  }
}

/** Add what the page's template leaves open. */
export function setUpControls() {
  addDeltaButtons();
  markEditableCells();
  addOptions();
  getById("sample-label").hidden = payload.sampleCount === 1;
  getById("step-slider").max = String(lastStepIndex);
}
