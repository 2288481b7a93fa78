// The Tiles tool: selects the tile sheet and its order.

/** @import { Level } from "../engine/level-jobs.js" */

import { ErrorDisplay } from "../form/errors.js";
import { createStaticForm } from "../form/field-list.js";
import { CONSTANTS, ENUMS } from "../generated/api.js";
import { applyEdit } from "../history.js";
import { getElement, showBitmap } from "../page/dom.js";
import { LEVEL_THEMES } from "../presets.js";
import { state, watchState } from "../state.js";

/** @type {Record<string, string>} */
const ORDER_LABELS = {
  godot: "Godot 12 × 4",
  gamemaker_47: "GameMaker 47",
  gamemaker_16: "GameMaker 16",
  tutsplus: "Tuts+ blob",
  dual_grid: "Dual grid 4 × 4",
  edges: "16 edges",
  tutsplus_edges: "Tuts+ edges",
};

const FIELDS = [
  {
    name: "order",
    kind: "choice",
    help: "The layout of the sheet's tiles.",
    choices: ENUMS.ORDER.map((name) => ({ name, label: ORDER_LABELS[name] })),
  },
  {
    name: "style",
    kind: "choice",
    help: "The theme of the starter art.",
    choices: [{ name: "", label: "Automatic" }, ...LEVEL_THEMES.map((name) => ({ name }))],
  },
  {
    name: "terrain",
    kind: "choice",
    help: "Which cells your tiles are drawn on.",
    choices: [{ name: "floor" }, { name: "wall" }],
  },
  {
    name: "tile_size",
    kind: "integer",
    help: "A tile's side in pixels. 0 infers it from the image.",
    minimum: 0,
    maximum: 512,
    default: 16,
  },
  {
    name: "floor_tile",
    kind: "integer",
    help: "The index of the tile for all other cells, row by row from 0. -1 infers it.",
    minimum: -1,
    maximum: CONSTANTS.NO_TILE - 1,
    default: 24,
  },
];

/** The path of the control that was changed last. */
let changedPath = "";
const errors = new ErrorDisplay(getElement("tiles-tool"));

/** @param {Blob | null} file */
export function useSheet(file) {
  changedPath = "file";
  applyEdit({
    art: { ...state.art, file, tile_size: 0, floor_tile: -1 },
    view: "art",
    tool: "tiles",
  });
}

/** @param {Level} level */
export function showSheet({ sheet, sheetError }) {
  showBitmap(getElement("sheet", HTMLCanvasElement), sheet?.image ?? null);
  getElement("sheet").hidden = !sheet;
  const floor = sheet && sheet.floorTile >= 0 ? `tile ${sheet.floorTile}` : "a flat color";
  getElement("sheet-summary").textContent =
    sheet && `Tiles of ${sheet.tileSize} pixels. Other cells get ${floor}.`;
  errors.show(sheetError, (path) => path === changedPath);
}

export function initSheetTool() {
  const fields = createStaticForm(FIELDS, (art, path) => {
    changedPath = path;
    applyEdit({ art, view: "art" }, path);
  });
  getElement("sheet-fields").append(fields.element);
  watchState(["art"], () => {
    fields.show(state.art);
    errors.show(null);
    getElement("tiles-tool").dataset.sheet = state.art.file ? "own" : "starter";
  });
  getElement("starter-sheet").onclick = () => useSheet(null);
}
