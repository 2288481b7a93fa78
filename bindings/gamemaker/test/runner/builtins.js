// Mocks of GameMaker's functions on data, as its manual describes them. They also throw on
// invalid arguments that GameMaker would ignore.

import assert from "node:assert/strict";
import {
  bindMethod,
  Handle,
  int64,
  isNumeric,
  isStruct,
  isTruthy,
  real,
  struct,
  text,
} from "./values.js";

/** Each buffer type's size, and its name among the methods of a Node.js buffer. */
const BUFFER_TYPES = {
  buffer_u8: [1, "UInt8"],
  buffer_s8: [1, "Int8"],
  buffer_u16: [2, "UInt16LE"],
  buffer_s16: [2, "Int16LE"],
  buffer_u64: [8, "BigInt64LE"],
};

/** The result of `buffer_get_address`. */
export class Pointer {
  constructor(bytes) {
    this.bytes = bytes;
  }
}

export function assertLive(handle, kind) {
  assert(handle?.kind === kind && handle.exists, `expected a ${kind} that exists`);
  return handle;
}

function createBufferBuiltins(all) {
  const advance = (buffer, size) => {
    assertLive(buffer, "buffer").position += size;
    return buffer.position - size;
  };
  const resize = (buffer, size) => {
    buffer.bytes = Buffer.concat([assertLive(buffer, "buffer").bytes], size);
  };
  /** A grow buffer doubles, so its size is usually more than its used size. */
  const reserve = (buffer, end) => {
    while (buffer.type === "grow" && buffer.bytes.length < end) {
      resize(buffer, 2 * buffer.bytes.length);
    }
    assert(end <= buffer.bytes.length, "write past the end of a fixed buffer");
    buffer.used = Math.max(buffer.used, end);
  };
  return {
    ...BUFFER_TYPES,
    buffer_fixed: "fixed",
    buffer_grow: "grow",
    buffer_seek_start: "start",
    buffer_create(size, type, alignment) {
      assert(real(size) > 0 && ["fixed", "grow"].includes(type) && alignment === 1);
      const buffer = new Handle("buffer", {
        type,
        bytes: Buffer.alloc(size),
        position: 0,
        used: 0,
      });
      all.add(buffer);
      return buffer;
    },
    buffer_delete(buffer) {
      assertLive(buffer, "buffer").exists = false;
      all.delete(buffer);
    },
    buffer_exists: (buffer) => all.has(buffer),
    buffer_get_size: (buffer) => assertLive(buffer, "buffer").bytes.length,
    buffer_get_used_size: (buffer) => assertLive(buffer, "buffer").used,
    buffer_get_type: (buffer) => assertLive(buffer, "buffer").type,
    buffer_resize: resize,
    buffer_copy(source, offset, size, target, targetOffset) {
      assert(offset + size <= assertLive(source, "buffer").used);
      reserve(target, targetOffset + size);
      source.bytes.copy(target.bytes, targetOffset, offset, offset + size);
    },
    buffer_get_address: (buffer) => new Pointer(assertLive(buffer, "buffer").bytes),
    buffer_set_used_size(buffer, size) {
      assert(real(size) <= assertLive(buffer, "buffer").bytes.length);
      buffer.used = size;
    },
    buffer_seek(buffer, base, offset) {
      assert.equal(base, "start");
      assertLive(buffer, "buffer").position = real(offset);
    },
    buffer_read(buffer, [size, name]) {
      assert(buffer.position + size <= buffer.used, "read past the buffer's used size");
      return buffer.bytes[`read${name}`](advance(buffer, size));
    },
    buffer_write(buffer, [size, name], value) {
      reserve(buffer, buffer.position + size);
      buffer.bytes[`write${name}`](real(value), advance(buffer, size));
    },
  };
}

/** Uses every irregular form that some version of `json_stringify` writes. */
function stringify(value) {
  if (typeof value === "bigint") return `"@i64@${BigInt.asUintN(64, value).toString(16)}$i64$"`;
  if (typeof value === "string") return JSON.stringify(value).replaceAll("/", "\\/");
  if (value === undefined) return "null";
  if (Array.isArray(value)) return `[ ${value.map(stringify).join(", ")} ]`;
  if (isStruct(value)) {
    const field = ([name, inner]) => `${stringify(name)}: ${stringify(inner)}`;
    return `{ ${Object.entries(value).reverse().map(field).join(", ")} }`;
  }
  const number = real(value);
  if (!Number.isFinite(number)) return `"@@${String(number).toLowerCase()}$$"`;
  return Number.isInteger(number) ? number.toFixed(1) : number.toPrecision(17);
}

function fromJson(_, value) {
  if (value === null) return undefined;
  return typeof value === "object" && !Array.isArray(value) ? struct(value) : value;
}

function assertStruct(value) {
  assert(isStruct(value), `${text(value)} is not a struct`);
  return value;
}

function assertMatch(value, pattern) {
  assert.match(value, pattern);
  return value;
}

function assertArray(value) {
  assert(Array.isArray(value), `${text(value)} is not an array`);
  return value;
}

export function createDataBuiltins(game) {
  const maths = ["floor", "ceil", "abs", "min", "max"].map((name) => [
    name,
    (...values) => Math[name](...values.map(real)),
  ]);
  return {
    ...createBufferBuiltins(game.buffers),
    ...Object.fromEntries(maths),
    undefined,
    NaN,
    infinity: Infinity,
    int64: (value) => (typeof value === "string" ? BigInt(value) : int64(value)),
    real(value) {
      if (value instanceof Handle) return value.id;
      return typeof value === "string" ? Number(assertMatch(value, /^\d+$/)) : real(value);
    },
    dcos: (degrees) => Math.cos((real(degrees) * Math.PI) / 180),
    dsin: (degrees) => Math.sin((real(degrees) * Math.PI) / 180),
    string: text,
    ord: (character) => character.codePointAt(0),
    string_char_at: (whole, position) => whole.charAt(position - 1),
    string_pos: (part, whole) => whole.indexOf(part) + 1,
    string_split: (whole, delimiter) => whole.split(delimiter),
    string_digits: (whole) => whole.replace(/\D/g, ""),
    string_starts_with: (whole, prefix) => whole.startsWith(prefix),
    method: bindMethod,
    method_get_self: (callable) => callable.self,
    is_method: (value) => value?.unbound !== undefined,
    is_callable: (value) => typeof value === "function",
    is_array: Array.isArray,
    is_handle: (value) => value instanceof Handle,
    is_int64: (value) => typeof value === "bigint",
    is_numeric: isNumeric,
    is_string: (value) => typeof value === "string",
    is_struct: isStruct,
    is_undefined: (value) => value === undefined,
    array_length: (array) => assertArray(array).length,
    array_push: (array, ...values) => void assertArray(array).push(...values),
    array_concat: (...arrays) => arrays.flatMap(assertArray),
    array_delete: (array, index, count) => void assertArray(array).splice(index, count),
    array_pop: (array) => assertArray(array).pop(),
    array_sort: (array, ascending) => assert(isTruthy(ascending) && assertArray(array).sort()),
    struct_exists: (owner, name) => name in assertStruct(owner),
    struct_get: (owner, name) => assertStruct(owner)[name],
    struct_set(owner, name, value) {
      game.structKeys.add(name);
      assertStruct(owner)[name] = value;
    },
    struct_remove: (owner, name) => void delete assertStruct(owner)[name],
    // A struct has no order, so this reverses the insertion order.
    struct_get_names: (owner) => Object.keys(assertStruct(owner)).reverse(),
    json_stringify: stringify,
    json_parse(json, filter, inhibitStringConvert) {
      assert(
        filter === undefined && inhibitStringConvert,
        "strings could be turned into other values",
      );
      return JSON.parse(json, fromJson);
    },
    weak_ref_create: (owner) => new Handle("weak reference", { owner: new WeakRef(owner) }),
    weak_ref_alive: (weak) => weak.owner.deref() !== undefined,
    GM_runtime_version: "mock",
    code_is_compiled: () => false,
    debug_get_callstack: () => [
      ...game.interpreter.callStack.map(({ name, line }) => `${name}:${line}`).reverse(),
      0,
    ],
    show_debug_message: (value) => void game.messages.push(text(value)),
    // Time passes only as tiles are set, so tests of budgets do not depend on the machine.
    get_timer: () => game.tileWriteCount,
  };
}
