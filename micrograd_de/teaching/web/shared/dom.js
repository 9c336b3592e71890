// Helpers for finding and updating elements.

/**
 * Find all elements that match a selector. They are typed as inputs, which saves a cast wherever
 * `value` or `disabled` is read.
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {HTMLInputElement[]}
 */
export function queryAll(selector, root = document) {
  return Array.from(root.querySelectorAll(selector));
}

/**
 * Find an element that the page's template always has.
 * @param {string} id
 * @returns {HTMLInputElement}
 */
export function getById(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * Whether an element is rendered. This forces a layout.
 * @param {Element} element
 */
export function isVisible(element) {
  return element.getClientRects().length > 0;
}

/**
 * Set an element's text. Equal text is not rewritten, so that the user's selection survives.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Of all buttons with the attribute `data-${group}`, press the one whose attribute is `value`.
 * @param {string} group
 * @param {string | number} value
 */
export function setPressedButton(group, value) {
  for (const button of queryAll(`button[data-${group}]`)) {
    button.ariaPressed = String(button.dataset[group] === String(value));
  }
}

/** Parse the JSON that Python has embedded in the page. */
export function readPayload() {
  return JSON.parse(getById("data").textContent);
}
