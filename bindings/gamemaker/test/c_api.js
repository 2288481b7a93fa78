// The C API, bound from its generated model: what the extension must agree with.

import { readFileSync } from "node:fs";
import koffi from "koffi";

const api = JSON.parse(readFileSync("tests/ship/api.json", "utf8"));

/** The names of its functions, without `tw_`. */
export const C_FUNCTIONS = Object.keys(api.functions).map((name) => name.slice("tw_".length));

function declareStructs() {
  for (const name of Object.keys(api.handles)) koffi.struct(name, { id: "uint32_t" });
  const declared = new Set();
  const declare = (name) => {
    if (declared.has(name) || !(name in api.structs)) return name;
    declared.add(name);
    const describe = ({ name, type, length }) => [
      name,
      length ? koffi.array(declare(type), length, "Array") : declare(type),
    ];
    koffi.struct(name, Object.fromEntries(api.structs[name].fields.map(describe)));
    return name;
  };
  Object.keys(api.structs).forEach(declare);
}

const isOutput = ({ role }) => role.startsWith("output") || role === "total";

/** A function that takes its outputs as buffers, and throws its error. */
function bindFunction(library, name, parameters) {
  const getType = (parameter) => {
    if (isOutput(parameter)) return "void *";
    return parameter.role.startsWith("input") ? `const ${parameter.type} *` : parameter.type;
  };
  const native = library.func(name, "int32_t", parameters.map(getType));
  return (...values) => {
    if (native(...values) !== 0) throw new Error(library.func("const char *tw_last_error()")());
  };
}

/**
 * Makes a function return its output. One that ends in (buffer, count) takes the count last, and
 * returns bytes.
 */
function returnOutput(call, parameters) {
  const { type, role } = parameters.find(isOutput) ?? {};
  const allocate = (count) => Buffer.alloc(count * koffi.sizeof(type));
  const decode = (bytes, index) => koffi.decode(bytes, index * koffi.sizeof(type), type);

  if (!role) return call;
  if (role === "output") {
    return (...values) => {
      const out = allocate(1);
      call(...values, out);
      return decode(out, 0);
    };
  }
  if (role === "output_buffer") {
    return (...values) => {
      const bytes = allocate(values.at(-1));
      call(...values.slice(0, -1), bytes, values.at(-1));
      return bytes;
    };
  }
  return (...values) => {
    const total = Buffer.alloc(8);
    call(...values, null, 0, total);
    const length = total.readUInt32LE();
    const bytes = allocate(length + 1);
    call(...values, bytes, length, null);
    if (role === "output_text") return bytes.toString("utf8", 0, length - 1);
    return Array.from({ length }, (_, index) => decode(bytes, index));
  };
}

/** The extension's binary holds the C API too. `raw` has its functions as they are declared. */
export function loadCApi(path) {
  declareStructs();
  const library = koffi.load(path);
  const bound = { raw: {} };
  for (const [name, { returns, parameters }] of Object.entries(api.functions)) {
    if (returns !== "TwStatus") continue;
    const key = name.slice("tw_".length);
    bound.raw[key] = bindFunction(library, name, parameters);
    bound[key] = returnOutput(bound.raw[key], parameters);
  }
  return bound;
}
