// The entry point of the walkthrough page. Data flows one way:
//
//   events.js, keyboard.js → actions.js → state.js, history.js → render.js, url_state.js
//
// payload.js has what Python has generated, and model.js evaluates its equations.

import { queryAll } from "../shared/dom.js";
import { loadFromUrl, refreshPage } from "./actions.js";
import { setUpControls } from "./controls.js";
import { handleClick, handleFocusOut, handleInput } from "./events.js";
import { handleKeyDown } from "./keyboard.js";
import { handleAfterPrint, handleBeforePrint } from "./printing.js";
import { renderOverflowIndicators } from "./scrolling.js";

document.addEventListener("click", handleClick);
document.addEventListener("input", handleInput);
document.addEventListener("focusout", handleFocusOut);
document.addEventListener("keydown", handleKeyDown);
window.addEventListener("popstate", loadFromUrl);
window.addEventListener("resize", refreshPage);
window.addEventListener("beforeprint", handleBeforePrint);
window.addEventListener("afterprint", handleAfterPrint);
for (const area of queryAll(".scrollable")) {
  area.addEventListener("scroll", renderOverflowIndicators);
}

setUpControls();
loadFromUrl();
