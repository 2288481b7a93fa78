// DOM helpers. Text only ever becomes a text node, so it cannot be markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {{ [Key in keyof HTMLElementTagNameMap[Tag]]?: unknown }} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function createElement(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @template {HTMLElement} [Type=HTMLElement]
 * @param {string} id
 * @param {new () => Type} [type]
 */
export function getElement(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {Type} */ (element);
}

/** Splits `text` into text nodes and, for its backtick spans, `code` elements. @param {string} text */
export function parseInlineCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? createElement("code", {}, part) : part));
}

/**
 * Transfers `bitmap` to `canvas`, or clears the canvas if it is null.
 * @param {HTMLCanvasElement} canvas
 * @param {ImageBitmap | null} bitmap
 */
export function showBitmap(canvas, bitmap) {
  if (bitmap) Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
}

/**
 * Fills `parent` with radio buttons, which the arrow keys move through.
 * @param {HTMLElement} parent
 * @param {{ value: string, content: (Node | string)[] }[]} options
 * @param {(value: string) => void} choose
 * @returns {(value: string) => void} Checks the button with this value.
 */
export function createRadioGroup(parent, options, choose) {
  const inputs = options.map(({ value }) =>
    createElement("input", {
      type: "radio",
      name: parent.id,
      value,
      onchange: () => choose(value),
    }),
  );
  parent.replaceChildren(
    ...options.map(({ content }, index) => createElement("label", {}, inputs[index], ...content)),
  );
  return (value) => {
    for (const input of inputs) input.checked = input.value === value;
  };
}
