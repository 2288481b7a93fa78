// Calls the C API in tilewright.wasm, from a browser or Node.js.

/** @import { Parameter } from "../generated/api.js" */

import { FUNCTIONS } from "../generated/api.js";
import { decodeArray, decodeValue, encodeEnum, encodeValue, getSize } from "./struct-codec.js";

const PAGE_BYTES = 65536;
const ALIGNMENT = 16;

/**
 * A number or handle, a 64-bit seed, text, an enumeration's name, an object for a pointer to a
 * struct, or a typed array for a pointer to its elements. 0 is also NULL.
 * @typedef {number | bigint | string | object} Argument
 */

/** A call that returned a TW_ERROR_ status. */
export class LibraryError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export class Library {
  #functions;
  #memory;
  #scratch = { start: 0, size: 0 };

  /** @param {BufferSource} wasm The contents of tilewright.wasm. */
  static async load(wasm) {
    return new Library((await WebAssembly.instantiate(wasm)).instance);
  }

  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    this.#functions = /** @type {Record<string, (...args: unknown[]) => number>} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  }

  /**
   * Calls a function, and throws if it fails. Typed arrays are copied in before and out after.
   * @param {string} name @param {Argument[]} args
   */
  call(name, ...args) {
    const { parameters } = FUNCTIONS[name];
    const values = args.map((value, index) => encodeArgument(parameters[index], value));
    const wasmArguments = this.#copyIn(values);
    const status = this.#functions[name](...wasmArguments);
    if (status !== 0) throw new LibraryError(status, this.#readLastError());
    values.forEach((value, index) => {
      if (!(value instanceof Uint8Array)) return;
      value.set(this.#viewMemory(Number(wasmArguments[index]), value.length));
    });
  }

  /**
   * Calls a function whose parameter after `args` is its output, and returns that, decoded.
   * @param {string} name @param {Argument[]} args
   */
  readValue(name, ...args) {
    const parameter = FUNCTIONS[name].parameters[args.length];
    const bytes = new Uint8Array(getSize(parameter));
    this.call(name, ...args, bytes);
    return decodeValue(parameter, bytes.buffer);
  }

  /**
   * Calls a function that ends in (buffer, count, total), and returns the decoded elements.
   * @param {string} name @param {Argument[]} args
   */
  readList(name, ...args) {
    const { element, bytes, count } = this.#readElements(name, args);
    return decodeArray(element, bytes.buffer, 0, count);
  }

  /**
   * Calls a function that ends in (text, count, total).
   * @param {string} name @param {Argument[]} args
   */
  readText(name, ...args) {
    return new TextDecoder().decode(this.#readElements(name, args).bytes.subarray(0, -1));
  }

  /** @param {string} name @param {Argument[]} args */
  #readElements(name, args) {
    const element = FUNCTIONS[name].parameters[args.length];
    const count = this.readValue(name, ...args, 0, 0);
    const bytes = new Uint8Array(count * getSize(element));
    this.call(name, ...args, bytes, count, 0);
    return { element, bytes, count };
  }

  /** Replaces each array with the address of its copy. @param {(number | bigint | Uint8Array)[]} values */
  #copyIn(values) {
    const arrays = values.filter((value) => value instanceof Uint8Array);
    let next = this.#reserveScratch(arrays.reduce((sum, array) => sum + getPaddedSize(array), 0));
    return values.map((value) => {
      if (!(value instanceof Uint8Array)) return value;
      const address = next;
      next += getPaddedSize(value);
      this.#viewMemory(address, value.length).set(value);
      return address;
    });
  }

  /**
   * The library's allocator uses only the pages that it added itself, so it never touches these.
   * @param {number} size
   */
  #reserveScratch(size) {
    if (size > this.#scratch.size) {
      const pages = Math.ceil(Math.max(size, 2 * this.#scratch.size) / PAGE_BYTES);
      this.#scratch = { start: this.#memory.grow(pages) * PAGE_BYTES, size: pages * PAGE_BYTES };
    }
    return this.#scratch.start;
  }

  /** @param {number} address @param {number} [length] */
  #viewMemory(address, length) {
    return new Uint8Array(this.#memory.buffer, address, length);
  }

  #readLastError() {
    const bytes = this.#viewMemory(this.#functions.tw_last_error() >>> 0);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}

/** @param {Parameter} parameter @param {Argument} value @returns {number | bigint | Uint8Array} */
function encodeArgument(parameter, value) {
  if (ArrayBuffer.isView(value))
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (typeof value === "object") return new Uint8Array(encodeValue(parameter, value));
  if (typeof value !== "string" || parameter.enum) return encodeEnum(parameter, value);
  if (value.includes("\0")) throw new Error("it holds a NUL byte, so it is not UTF-8 text");
  return new TextEncoder().encode(`${value}\0`);
}

/**
 * The aligned size of an array in scratch memory. It is never 0, so no pointer is NULL.
 * @param {Uint8Array} array
 */
function getPaddedSize({ length }) {
  return (Math.floor(length / ALIGNMENT) + 1) * ALIGNMENT;
}
