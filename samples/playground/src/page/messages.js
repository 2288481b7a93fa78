// Notices, property lists and the legend.

import { createElement, getElement, parseInlineCode } from "./dom.js";

const NOTICE_MS = 2500;
let timer = 0;

/** Displays `text` for NOTICE_MS. @param {string} text */
export function showNotice(text) {
  show(text, "");
  timer = setTimeout(dismissNotice, NOTICE_MS);
}

/** Displays an action's error until it is dismissed. @param {string} what @param {unknown} error */
export function showFailureNotice(what, error) {
  show(`${what}: ${/** @type {Error} */ (error).message}`, "failure");
}

/** Called after an edit or a retry, which may have removed the cause. */
export function dismissFailureNotice() {
  getElement("notice").querySelector(".failure")?.remove();
}

function dismissNotice() {
  getElement("notice").replaceChildren();
}

/** @param {string} text @param {string} className */
function show(text, className) {
  clearTimeout(timer);
  const close = createElement("button", { ariaLabel: "Dismiss", onclick: dismissNotice }, "×");
  const message = createElement(
    "div",
    { className },
    createElement("p", {}, ...parseInlineCode(text)),
    close,
  );
  getElement("notice").replaceChildren(message);
}

/**
 * Shows named values in a definition list.
 * @param {string} id
 * @param {Record<string, string | number>} facts
 */
export function showProperties(id, facts) {
  const pairs = Object.entries(facts).map(([name, value]) =>
    createElement("div", {}, createElement("dt", {}, name), createElement("dd", {}, String(value))),
  );
  getElement(id).replaceChildren(...pairs);
}

/** @param {import("../types.js").LegendEntry[]} entries */
export function showLegend(entries) {
  const items = entries.map(([text, ...colors]) => {
    const swatch = createElement("i", { className: colors.length > 1 ? "ramp" : "" });
    swatch.style.background = `linear-gradient(to right, ${[colors[0], ...colors]})`;
    return createElement("li", {}, ...(colors.length > 0 ? [swatch] : []), text);
  });
  getElement("legend").replaceChildren(...items);
}
