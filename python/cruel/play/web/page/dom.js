/** Makes and changes elements. Text goes in as text, so nothing that a player brings becomes markup. */

/**
 * An attribute whose value is true is present and empty. One whose value is false or null is absent.
 * @typedef {Record<string, string | number | boolean | null>} Attributes
 */

/** @typedef {Node | string} Child */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Sets attributes. One that already has its value is not touched, which spares the browser some work.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === false) {
      element.removeAttribute(name);
      continue;
    }
    const text = value === true ? "" : String(value);
    if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  set(element, attributes);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  set(element, attributes);
  element.append(...children);
  return element;
}

/**
 * @param {Attributes} attributes
 * @param {() => unknown} onClick
 * @param {Child[]} children
 */
export function button(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * A key's name beside a label. A screen reader skips it, and is told of the key by `aria-keyshortcuts`.
 * A letter is a capital, as it is on the keyboard, so that l does not look like 1.
 * @param {string} key
 */
export function keyCap(key) {
  return html("kbd", { "aria-hidden": "true", translate: "no" }, printedKey(key));
}

/** @param {string} key */
export function printedKey(key) {
  return /^[a-z]$/.test(key) ? key.toUpperCase() : key;
}

/**
 * For each element that `refill` has filled, the data that it shows, as JSON.
 * @type {WeakMap<Element, string>}
 */
const shownData = new WeakMap();

/**
 * Gives an element the children that `makeChildren` makes, unless it already shows the same `data`.
 * If a child had the focus, the new child with the same `name` attribute gets it.
 * @param {HTMLElement} element
 * @param {unknown} data
 * @param {() => Child[]} makeChildren
 */
export function refill(element, data, makeChildren) {
  const json = JSON.stringify(data);
  if (shownData.get(element) === json) return;
  shownData.set(element, json);
  replaceKeepingFocus(element, makeChildren());
}

/**
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function replaceKeepingFocus(element, children) {
  const focused = document.activeElement;
  const focusedName = element.contains(focused) ? focused?.getAttribute("name") : null;
  element.replaceChildren(...children);
  if (!focusedName) return;
  const successor = element.querySelector(`[name="${CSS.escape(focusedName)}"]`);
  if (successor instanceof HTMLElement) successor.focus();
}
