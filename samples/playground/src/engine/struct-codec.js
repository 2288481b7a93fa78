// Converts between JavaScript values and C memory, by the generated layouts. An enumeration's value
// is its name, and a struct is an object with the header's field names.

/** @import { Declaration } from "../generated/api.js" */

import { ENUMS, STRUCTS } from "../generated/api.js";

/** The typed array of each C scalar in wasm32. @type {Record<string, any>} */
const SCALAR_ARRAYS = {
  char: Uint8Array,
  int8_t: Int8Array,
  uint8_t: Uint8Array,
  int16_t: Int16Array,
  uint16_t: Uint16Array,
  int32_t: Int32Array,
  uint32_t: Uint32Array,
  size_t: Uint32Array,
  int64_t: BigInt64Array,
  uint64_t: BigUint64Array,
  float: Float32Array,
  double: Float64Array,
};

/** @param {Declaration} declaration */
function getArrayType({ kind, type }) {
  return kind === "handle" ? Uint32Array : SCALAR_ARRAYS[type];
}

/** The size in bytes of one element. @param {Declaration} declaration @returns {number} */
export function getSize(declaration) {
  return STRUCTS[declaration.type]?.size ?? getArrayType(declaration).BYTES_PER_ELEMENT;
}

/** @param {Declaration} declaration @param {ArrayBuffer} buffer @returns {any} */
export function decodeValue(declaration, buffer, offset = 0) {
  if (declaration.kind !== "struct") {
    const [value] = new (getArrayType(declaration))(buffer, offset, 1);
    return ENUMS[declaration.enum ?? ""]?.[value] ?? value;
  }
  /** @type {Record<string, unknown>} */
  const struct = {};
  for (const field of STRUCTS[declaration.type].fields) {
    const start = offset + field.offset;
    struct[field.name] = field.length
      ? decodeArray(field, buffer, start, field.length)
      : decodeValue(field, buffer, start);
  }
  return struct;
}

/** @param {Declaration} element @param {ArrayBuffer} buffer @param {number} offset @param {number} length */
export function decodeArray(element, buffer, offset, length) {
  const size = getSize(element);
  return Array.from({ length }, (_, index) => decodeValue(element, buffer, offset + index * size));
}

/**
 * Writes `value` into `buffer`, and returns that. Struct fields that `value` lacks are left as is.
 * @param {Declaration} declaration @param {any} value
 */
export function encodeValue(
  declaration,
  value,
  buffer = new ArrayBuffer(getSize(declaration)),
  offset = 0,
) {
  if (declaration.kind !== "struct") {
    new (getArrayType(declaration))(buffer, offset, 1)[0] = encodeEnum(declaration, value);
    return buffer;
  }
  for (const field of STRUCTS[declaration.type].fields) {
    const elements = field.length ? value[field.name] : [value[field.name]];
    for (const [index, element] of (field.name in value ? elements : []).entries()) {
      encodeValue(field, element, buffer, offset + field.offset + index * getSize(field));
    }
  }
  return buffer;
}

/** Returns the number of an enumeration's name, and any other value unchanged. @param {Declaration} declaration @param {any} value */
export function encodeEnum(declaration, value) {
  if (!declaration.enum || typeof value !== "string") return value;
  const number = ENUMS[declaration.enum].indexOf(value);
  if (number < 0) throw new Error(`\`${declaration.name}\` cannot be "${value}"`);
  return number;
}
