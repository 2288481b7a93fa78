// Describes and changes settings through the library, for the settings form.

/** @import { Handles } from "./handles.js" */
/** @import { Field } from "../types.js" */
/** @typedef {{ schema?: string, values: object }} Settings A recipe, or settings of this JSON Schema. */

/** A recipe's seed has no field, so an invalid one is ignored. @param {Settings} settings */
function toArguments({ schema, values }) {
  return schema ? [schema, JSON.stringify(values)] : [0, JSON.stringify({ ...values, seed: 0 })];
}

/** @param {Handles} handles @param {Settings} settings @returns {Field[]} */
export function describeFields({ library }, settings) {
  return JSON.parse(library.readText("tw_recipe_describe_fields", ...toArguments(settings)));
}

/** @param {Handles} handles @param {Settings & { key: string, value: unknown }} request @returns {object} */
export function setValue({ library }, { key, value, ...settings }) {
  const args = [...toArguments(settings), key, JSON.stringify(value)];
  return JSON.parse(library.readText("tw_recipe_set_value", ...args));
}
