// The colors of levels, shared by their bitmaps and their legends.

/** By the names of the TW_CELL_ values. @type {Record<string, string>} */
export const CELL_COLORS = {
  floor: "#d9c7a3",
  wall: "#3b3950",
  permanent_floor: "#fbf3dc",
  permanent_wall: "#232234",
};

export const CHANGE_COLORS = { opened: "#2fc4b2", filled: "#f0623c" };

/** @type {Record<string, string>} */
export const ROLE_COLORS = {
  normal: "#9fb0cf",
  start: "#6fd694",
  boss: "#f27878",
  treasure: "#f4cd5b",
  shop: "#5cc8e8",
  secret: "#bf94f2",
};

/** @type {Record<string, string>} */
export const DOOR_COLORS = { open: "#96582b", secret: "#a566f5", locked: "#ffc21f" };

export const MARKER_COLORS = {
  start: "#3ddc68",
  exit: "#ff5252",
  key: DOOR_COLORS.locked,
  point: "#45c8ff",
};

/** From the start to the farthest cell. */
export const DISTANCE_GRADIENT = ["#fdf0b0", "#f9b45a", "#ee6c5b", "#b84489", "#6a3fb0"];

export const OUTLINE_COLOR = "#15141f";
export const HIGHLIGHT_COLOR = "#ffffff";
