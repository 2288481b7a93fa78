// Classifies the library's presets and starter art themes.

import { ENUMS } from "./generated/api.js";

/** The starter art themes that draw a level. */
export const LEVEL_THEMES = ENUMS.THEME.filter((name) => !name.startsWith("world_"));

/** @param {{ preset: string }} recipe */
export function isWorld({ preset }) {
  return preset.startsWith("world");
}
