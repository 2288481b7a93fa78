// Renders a tree of fields as controls, and keeps the elements of unchanged fields between renders.

/** @import { Field } from "../types.js" */
/** @import { Control } from "./controls.js" */

/**
 * @typedef {object} Edit
 * @property {string} key
 * @property {(value: any) => unknown} transform Gives the new value from the current one.
 * @property {"value" | "structure" | "variant"} kind "structure" adds or removes fields. "variant"
 *   sets a choice that may be the tag of a union.
 *
 * @typedef {(edit: Edit) => void} EditHandler
 * @typedef {{ element: HTMLElement, show: (field: Field, values: object) => void }} FieldView
 * @typedef {Omit<Control, "show"> & Pick<FieldView, "show">} Group A control with nested fields.
 * @typedef {(field: Field, onEdit: EditHandler, index: number) => FieldView} ViewFactory
 */

import { formatLabel } from "../labels.js";
import { createElement, parseInlineCode } from "../page/dom.js";
import { createControl } from "./controls.js";
import { getByKey, updateByKey } from "./dotted-key.js";

let nextFieldId = 0;

/**
 * Creates a form with fixed fields, for the options of a tool.
 * @param {Omit<Field, "key">[]} fields @param {(values: any, key: string) => void} onChange
 */
export function createStaticForm(fields, onChange) {
  let current = {};
  const list = createFieldList(({ key, transform }) =>
    onChange(updateByKey(current, key, transform), key),
  );
  return {
    element: list.element,
    show(/** @type {object} */ values) {
      current = values;
      list.show(
        fields.map((field) => ({ ...field, key: field.name })),
        values,
      );
    },
  };
}

/**
 * Creates a container for sibling fields. It displays `values`, which may be invalid, and not the
 * fields' own values.
 * @param {EditHandler} onEdit @param {ViewFactory} createView
 */
export function createFieldList(onEdit, createView = createPropertyView) {
  const element = createElement("div", { className: "fields" });
  /** @type {Map<string, FieldView>} */
  let views = new Map();
  return {
    element,
    show(/** @type {Field[]} */ fields, /** @type {object} */ values) {
      const previous = views;
      views = new Map();
      for (const [index, field] of fields.entries()) {
        const signature = getSignature(field);
        const view = previous.get(signature) ?? createView(field, onEdit, index);
        previous.delete(signature);
        views.set(signature, view);
        view.show(field, values);
      }
      for (const view of previous.values()) view.element.remove();
      // Moving an element would take the focus from it.
      for (const [index, view] of [...views.values()].entries()) {
        const current = element.children[index] ?? null;
        if (current !== view.element) element.insertBefore(view.element, current);
      }
    },
  };
}

/** Fields with equal signatures can share their elements. @param {Field} field */
function getSignature({ key, kind, minimum, maximum, choices, format, enabled_value }) {
  return JSON.stringify([
    key,
    kind,
    minimum,
    maximum,
    choices,
    format,
    enabled_value !== undefined,
  ]);
}

/** @type {ViewFactory} */
function createPropertyView(field, onEdit, index) {
  const canBeTag = index === 0 && field.kind === "choice" && field.key.includes(".");
  return createLabeledView(field, formatLabel(field.name), onEdit, canBeTag);
}

/** @param {Field} field @param {string} label @param {EditHandler} onEdit @returns {FieldView} */
function createLabeledView(field, label, onEdit, canBeTag = false) {
  const isOptional = field.enabled_value !== undefined;
  const createGroup = isOptional ? createOptionalGroup : GROUP_FACTORIES[field.kind];
  const {
    input,
    extras = [],
    show,
  } = createGroup
    ? createGroup(field, label, onEdit)
    : createValueControl(field, label, onEdit, canBeTag ? "variant" : "value");

  const id = `field-${nextFieldId++}`;
  const help = createElement("p", { className: "help", id: `${id}-help` });
  input.id = id;
  input.setAttribute("aria-describedby", `${id}-error ${id}-help`);
  const element = createElement(
    "div",
    { className: "field" },
    createElement("label", input.matches("input, select, textarea") ? { htmlFor: id } : {}, label),
    input,
    help,
    ...extras,
    createElement("p", { className: "error", id: `${id}-error` }),
  );
  element.dataset.path = field.key;
  return {
    element,
    show(current, values) {
      help.replaceChildren(...parseInlineCode(formatHelp(current)));
      show(current, values);
    },
  };
}

/** The field's help, and that of each choice that says more than its name. @param {Field} field */
function formatHelp({ help, choices = [] }) {
  const explained = choices.filter((choice) => (choice.help?.length ?? 0) > choice.name.length + 1);
  return [help, ...explained.map((choice) => `\`${choice.name}\`: ${choice.help}`)].join(" ");
}

/** @param {Field} field @param {string} label @param {EditHandler} onEdit @param {Edit["kind"]} kind @returns {Group} */
function createValueControl(field, label, onEdit, kind) {
  const { key } = field;
  const control = createControl(field, label, (value) =>
    onEdit({ key, kind, transform: () => value }),
  );
  return { ...control, show: (current, values) => control.show(getByKey(values, key), current) };
}

/** @type {Partial<Record<Field["kind"], typeof createOptionalGroup>>} */
const GROUP_FACTORIES = { list: createListGroup, object: createObjectGroup };

/** A switch that shows the value's own controls, or sets it to null. @param {Field} field @param {string} _ @param {EditHandler} onEdit @returns {Group} */
function createOptionalGroup(field, _, onEdit) {
  let { key, enabled_value: enabledValue } = field;
  const input = createElement("input", { type: "checkbox" });
  input.onchange = () => {
    const value = input.checked ? enabledValue : null;
    onEdit({ key, kind: "structure", transform: () => value });
  };
  const content = createFieldList(onEdit);
  content.element.classList.add("entry");
  return {
    input,
    extras: [content.element],
    show({ enabled_value, ...current }, values) {
      enabledValue = enabled_value;
      input.checked = getByKey(values, key) !== null;
      content.element.hidden = !input.checked;
      content.show(input.checked ? listContents(current) : [], values);
    },
  };
}

/** @param {Field} _ @param {string} label @param {EditHandler} onEdit @returns {Group} */
function createObjectGroup(_, label, onEdit) {
  const { element, show } = createFieldList(onEdit);
  Object.assign(element, { role: "group", ariaLabel: label }).classList.add("entry");
  return { input: element, show: ({ children = [] }, values) => show(children, values) };
}

/** @param {Field} field @param {string} label @param {EditHandler} onEdit @returns {Group} */
function createListGroup(
  { key, max_length: maxLength = Infinity, new_item: newItem },
  label,
  onEdit,
) {
  const addButton = createElement("button", { ariaLabel: `Add to ${label}` }, "+ Add");
  addButton.onclick = () =>
    onEdit({ key, kind: "structure", transform: (items) => [...items, newItem] });

  const items = createFieldList(onEdit, (_item, _onEdit, index) => {
    const title = `${label.replace(/(?<=ss)es$|s$/, "")} ${index + 1}`;
    const removeButton = createElement(
      "button",
      { className: "remove", ariaLabel: `Remove ${title}` },
      "×",
    );
    removeButton.onclick = () => {
      onEdit({ key, kind: "structure", transform: (list) => list.toSpliced(index, 1) });
      addButton.focus();
    };
    const content = createFieldList(onEdit);
    const details = createElement(
      "details",
      { open: true },
      createElement("summary", {}, title),
      content.element,
    );
    return {
      element: createElement("div", { className: "entry" }, details, removeButton),
      show: (item, values) => content.show(listContents(item), values),
    };
  });
  return {
    input: addButton,
    extras: [items.element],
    show({ children = [], new_item }, values) {
      newItem = new_item;
      addButton.disabled = children.length >= maxLength;
      items.show(children, values);
    },
  };
}

/** The fields inside a list item or an enabled optional value. @param {Field} field */
function listContents(field) {
  const isPlainObject = field.kind === "object" && field.enabled_value === undefined;
  return isPlainObject ? (field.children ?? []) : [{ ...field, name: "value" }];
}
