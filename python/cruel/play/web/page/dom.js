/** Making elements. Text goes in as text, so nothing that a player brings is ever markup. */

/** @typedef {Record<string, string | number | boolean | null>} Attributes */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Sets only those that differ. @param {Element} element @param {Attributes} attributes */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === null || value === false ? null : value === true ? "" : String(value);
    if (text === element.getAttribute(name)) continue;
    if (text === null) element.removeAttribute(name);
    else element.setAttribute(name, text);
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  set(element, attributes);
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  set(element, attributes);
  element.append(...children);
  return element;
}

/** @param {Attributes} attributes @param {() => unknown} use @param {(Node | string)[]} children */
export function button(attributes, use, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", use);
  return element;
}

/** @type {WeakMap<Element, string>} */
const sources = new WeakMap();

/**
 * Fills an element anew, unless it already shows `source`. The focus stays with what has the same name.
 * @param {HTMLElement} element @param {unknown} source @param {() => (Node | string)[]} make
 */
export function refill(element, source, make) {
  const text = JSON.stringify(source), focused = document.activeElement;
  if (sources.get(element) === text) return;
  sources.set(element, text);
  const name = element.contains(focused) && focused?.getAttribute("name");
  element.replaceChildren(...make());
  if (name) /** @type {?HTMLElement} */ (element.querySelector(`[name="${CSS.escape(name)}"]`))?.focus();
}
