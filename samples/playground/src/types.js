// Types that the page and its workers share.

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ width: number, height: number }} Size
 * @typedef {Point & Size} Rect
 *
 * @typedef {{ preset: string, seed: string, [setting: string]: any }} Recipe
 * @typedef {{ rule: string, steps: number, alive: string, edge: string, order: string }} Pass
 *
 * @typedef {{ title: string, description: string }} Preset An entry of tw_recipe_schema()'s `oneOf`.
 *
 * @typedef {object} Field A setting, as tw_recipe_describe_fields() describes it.
 * @property {string} key Dotted, such as `passes.0.steps`.
 * @property {string} name The last segment of `key`.
 * @property {string} kind
 * @property {string} help
 * @property {any} [default]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [max_length]
 * @property {string} [format]
 * @property {{ name: string, help?: string, label?: string }[]} [choices] `label` is the page's own.
 * @property {unknown} [new_item] What a list appends.
 * @property {unknown} [enabled_value] What an optional field sets in place of null.
 * @property {Field[]} [children]
 *
 * @typedef {[text: string, ...colors: string[]]} LegendEntry Several colors form a gradient.
 *
 * @typedef {object} Art How to autotile a level.
 * @property {string} order
 * @property {string} style One of LEVEL_THEMES, for the starter art.
 * @property {Blob | null} file The user's own sheet.
 * @property {number} tile_size The side of its tiles in pixels, or 0 to infer it.
 * @property {number} floor_tile The index of the tile for the other terrain, or -1 to infer it.
 * @property {string} terrain The cells that its template draws: "wall" or "floor".
 */

export {};
