// The control for each kind of field that has no nested fields.

/** @import { Field } from "../types.js" */

/**
 * @typedef {object} Control
 * @property {HTMLElement} input The element that the field's label names.
 * @property {HTMLElement[]} [extras] Further elements of the field.
 * @property {(value: any, field: Field) => void} show
 *
 * @typedef {(field: Field, label: string, onChange: (value: unknown) => void) => Control} ControlFactory
 */

import { formatLabel } from "../labels.js";
import { createElement } from "../page/dom.js";

const NEIGHBOR_COUNTS = [..."012345678"];

/** @type {Record<string, ControlFactory>} */
const CONTROL_FACTORIES = {
  boolean: createToggle,
  integer: createNumberControl,
  number: createNumberControl,
  text: createTextBox,
  choice: createSelect,
  text_list: createTextArea,
  choice_list: createCheckboxGroup,
};

/** @type {ControlFactory} */
export function createControl(field, label, onChange) {
  const create =
    field.format === "automaton_rule" ? createRuleControl : CONTROL_FACTORIES[field.kind];
  return create(field, label, onChange);
}

/**
 * Displays `text` unless the input already parses to the same value, as it does while the user is
 * typing "0.50" or a trailing newline.
 * @param {{ value: string }} input @param {string} text @param {(text: string) => unknown} parse
 */
function setText(input, text, parse = String) {
  if (JSON.stringify(parse(input.value)) !== JSON.stringify(parse(text))) input.value = text;
}

/** Text that is not a number is passed on, for the library to report. @param {string} text */
function parseNumber(text) {
  return text === "" ? text : Number(text);
}

/** @param {string} text */
function parseRows(text) {
  return text ? text.replace(/\n+$/, "").split("\n") : [];
}

/** Most limits are far beyond the useful values, so a slider spans those near the default. @param {Field} field */
function getSliderRange({ minimum = 0, maximum = 0, default: defaultValue }) {
  const extent = Math.max(6 * defaultValue, maximum >= 10_000 ? 240 : 24);
  return { min: Math.max(minimum, -extent), max: Math.min(maximum, extent) };
}

/** @type {ControlFactory} */
function createNumberControl({ kind, minimum = 0, maximum = 0 }, label, onChange) {
  const step = kind === "integer" ? "1" : maximum - minimum < 0.5 ? "0.001" : "0.01";
  const input = createElement("input", { type: "number", min: minimum, max: maximum, step });
  const slider = createElement("input", { type: "range", step, ariaLabel: `${label} slider` });
  input.oninput = () => onChange(parseNumber(input.value));
  slider.oninput = () => {
    input.value = slider.value;
    onChange(slider.valueAsNumber);
  };
  return {
    input,
    extras: [slider],
    show(value, field) {
      setText(input, String(value), parseNumber);
      // The range grows to include the value, and does not shrink while the slider is in use.
      const { min, max: defaultMax } = getSliderRange(field);
      const heldMax = slider === document.activeElement ? Number(slider.max) : defaultMax;
      const max = Math.max(heldMax, Math.min(value, maximum));
      Object.assign(slider, { min, max, value });
      slider.style.setProperty("--fraction", String((slider.valueAsNumber - min) / (max - min)));
    },
  };
}

/** @type {ControlFactory} */
function createToggle(_field, _label, onChange) {
  const input = createElement("input", { type: "checkbox" });
  input.onchange = () => onChange(input.checked);
  return { input, show: (checked) => Object.assign(input, { checked }) };
}

/** @type {ControlFactory} */
function createSelect({ choices = [] }, _label, onChange) {
  const options = choices.map(({ name, label = formatLabel(name), help = "" }) =>
    createElement("option", { value: name, title: help }, label),
  );
  const input = createElement("select", { onchange: () => onChange(input.value) }, ...options);
  return { input, show: (value) => Object.assign(input, { value }) };
}

/** @type {ControlFactory} */
function createTextBox(_field, _label, onChange) {
  const input = createElement("input", { type: "text", spellcheck: false });
  input.oninput = () => onChange(input.value);
  return { input, show: (value) => setText(input, value) };
}

/** A list of strings, one per line. @type {ControlFactory} */
function createTextArea(_field, _label, onChange) {
  const placeholder = "One row per line";
  const input = createElement("textarea", { spellcheck: false, wrap: "off", placeholder });
  input.oninput = () => onChange(parseRows(input.value));
  return {
    input,
    show(/** @type {string[]} */ rows) {
      setText(input, rows.join("\n"), parseRows);
      input.rows = Math.min(rows.length + 1, 8);
    },
  };
}

/** A subset of the choices. @type {ControlFactory} */
function createCheckboxGroup({ choices = [] }, label, onChange) {
  const checkboxes = choices.map(({ name }) =>
    createElement("input", { type: "checkbox", value: name }),
  );
  const labels = checkboxes.map((box) => createElement("label", {}, box, formatLabel(box.value)));
  const input = createElement(
    "div",
    { className: "chips", role: "group", ariaLabel: label },
    ...labels,
  );
  input.onchange = () => onChange(checkboxes.filter((box) => box.checked).map((box) => box.value));
  return {
    input,
    show(/** @type {string[]} */ selected) {
      for (const box of checkboxes) box.checked = selected.includes(box.value);
    },
  };
}

/** A rule such as B5678/S45678, as text and as a checkbox per neighbor count. @type {ControlFactory} */
function createRuleControl(field, label, onChange) {
  const textBox = createTextBox(field, label, onChange);
  const rows = ["Birth", "Survival"].map((title) => {
    const checkboxes = NEIGHBOR_COUNTS.map((value) =>
      createElement("input", { type: "checkbox", value, ariaLabel: `${title} at ${value}` }),
    );
    const labels = checkboxes.map((box) => createElement("label", {}, box, box.value));
    const element = createElement(
      "div",
      { className: "chips counts" },
      createElement("span", {}, title),
      ...labels,
    );
    element.onchange = () => onChange(formatRule());
    return { prefix: title[0], checkboxes, element };
  });

  /** @returns {string} */
  function formatRule() {
    const parts = rows.map(({ prefix, checkboxes }) =>
      [prefix, ...checkboxes.filter((box) => box.checked).map((box) => box.value)].join(""),
    );
    return parts.join("/");
  }

  return {
    input: textBox.input,
    extras: rows.map(({ element }) => element),
    show(/** @type {string} */ rule) {
      textBox.show(rule, field);
      for (const { prefix, checkboxes } of rows) {
        const counts = rule.match(new RegExp(`${prefix}(\\d*)`, "i"))?.[1] ?? "";
        for (const box of checkboxes) box.checked = counts.includes(box.value);
      }
    },
  };
}
