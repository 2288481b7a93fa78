// Paints permanent floor and wall, as the recipe's `pins`.

/** @import { Level } from "../engine/level-jobs.js" */
/** @import { Point } from "../types.js" */

import { createStaticForm } from "../form/field-list.js";
import { ENUMS } from "../generated/api.js";
import { changeSetting } from "../history.js";
import { getElement } from "../page/dom.js";
import { getBrushRect } from "../page/viewport.js";
import { state, updateState, watchState } from "../state.js";

/** @type {Record<string, string>} */
const SYMBOLS = { floor: ".", wall: "#", erase: " " };

const MAX_BRUSH_SIZE = 16;

const FIELDS = [
  {
    name: "brush",
    kind: "choice",
    help: "What dragging on the map paints. With a brush, the middle button pans.",
    choices: [
      { name: "off" },
      { name: "floor", label: "Permanent floor" },
      { name: "wall", label: "Permanent wall" },
      { name: "erase" },
    ],
  },
  {
    name: "size",
    kind: "integer",
    help: "The brush's side, in cells.",
    minimum: 1,
    maximum: MAX_BRUSH_SIZE,
    default: 3,
  },
];

export function getBrushSize() {
  const { brush, size } = state.brush;
  if (brush === "off" || state.tool !== "automaton" || !state.recipe.pins) return 0;
  return Math.min(Math.max(Math.round(size), 1), MAX_BRUSH_SIZE);
}

/** The cells along a stroke. @param {Point} from @param {Point} to */
function* iterateStroke(from, to) {
  const length = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y));
  for (let step = 0; step <= length; step++) {
    const fraction = length && step / length;
    const x = Math.floor(from.x + (to.x - from.x) * fraction);
    const y = Math.floor(from.y + (to.y - from.y) * fraction);
    const area = getBrushRect({ x, y }, getBrushSize());
    for (let cell = 0; cell < area.width * area.height; cell++) {
      yield { x: area.x + (cell % area.width), y: area.y + Math.floor(cell / area.width) };
    }
  }
}

/** @param {Level} level @param {Point} from @param {Point} to @param {object} stroke Its undo group. */
export function paint({ size, cells }, from, to, stroke) {
  /** @type {string[]} */
  const rows = [...state.recipe.pins];
  for (const { x, y } of iterateStroke(from, to)) {
    if (x < 0 || y < 0 || x >= size.width || y >= size.height) continue;
    while (rows.length <= y) rows.push("");
    // A permanent wall that is not a pin is the border, which must stay solid.
    const isPermanentWall = ENUMS.CELL[cells[y * size.width + x]] === "permanent_wall";
    if (isPermanentWall && rows[y][x] !== SYMBOLS.wall) continue;
    const row = rows[y].padEnd(x);
    rows[y] = (row.slice(0, x) + SYMBOLS[state.brush.brush] + row.slice(x + 1)).trimEnd();
  }
  changeSetting("pins", rows.slice(0, rows.findLastIndex(Boolean) + 1), stroke);
}

export function initBrush() {
  const fields = createStaticForm(FIELDS, (brush) => updateState({ brush }));
  getElement("brush-fields").append(fields.element);
  watchState(["brush"], () => fields.show(state.brush));

  const clear = getElement("clear-pins", HTMLButtonElement);
  clear.onclick = () => changeSetting("pins", []);
  watchState(["recipe"], () => {
    const { pins } = state.recipe;
    getElement("brush").hidden = !pins;
    getElement("no-brush").hidden = Boolean(pins);
    clear.disabled = !pins?.length;
  });
}
