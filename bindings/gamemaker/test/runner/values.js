// GML's values and operators. An int64 is a BigInt, and a struct's prototype holds its statics.

const EPSILON = 1e-5;

/** The root of every struct, which keeps JavaScript's own names out of reach. */
export const STRUCT = Object.create(null);

/** An opaque runtime object, such as a buffer or a tile map. */
export class Handle {
  constructor(kind, fields) {
    Object.assign(this, fields, { kind, exists: true });
  }
}

/** What `method(self, callable)` returns. A method can be bound again. */
export function bindMethod(self, callable) {
  const unbound = callable.unbound ?? callable;
  return Object.assign(unbound.bind(self), { self, unbound });
}

export const struct = (fields = {}) => Object.assign(Object.create(STRUCT), fields);
export const isStruct = (value) => Object.prototype.isPrototypeOf.call(STRUCT, value);
export const isNumeric = (value) => ["number", "bigint", "boolean"].includes(typeof value);

/** What `typeof()` gives for a number or a string. */
export function getTypeName(value) {
  const names = { number: "number", bigint: "int64", boolean: "bool", string: "string" };
  return names[typeof value] ?? "unknown";
}

export function real(value) {
  if (!isNumeric(value)) throw new TypeError(`${text(value)} is not a number`);
  return Number(value);
}

export const isTruthy = (value) => real(value) > 0.5;
export const int64 = (value) =>
  typeof value === "bigint" ? value : BigInt(Math.trunc(real(value)));

/** What `string()` gives. Note the two decimals. */
export function text(value) {
  if (typeof value === "number" && !Number.isInteger(value)) return value.toFixed(2);
  if (typeof value === "boolean") return String(Number(value));
  if (value instanceof Handle) return `ref ${value.kind} ${value.id ?? value.name}`;
  if (Array.isArray(value)) return `[ ${value.map(text)} ]`;
  if (!isStruct(value)) return String(value);
  const fields = Object.entries(value).map(([name, field]) => `${name} : ${text(field)}`);
  return value.toString ? value.toString() : `{ ${fields.join(", ")} }`;
}

/** A value as plain JavaScript, for comparing. */
export function toPlainValue(value) {
  if (Array.isArray(value)) return value.map(toPlainValue);
  if (!isStruct(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [name, toPlainValue(field)]),
  );
}

function equal(a, b) {
  if (!isNumeric(a) || !isNumeric(b)) return a === b;
  return real(a) === real(b) || Math.abs(real(a) - real(b)) <= EPSILON;
}

export const OPERATORS = {
  "+": (a, b) => (typeof a === "string" && typeof b === "string" ? a + b : real(a) + real(b)),
  "-": (a, b) => real(a) - real(b),
  "*": (a, b) => real(a) * real(b),
  "/": (a, b) => real(a) / real(b),
  // `div`, as the interpreter rewrites it.
  "**": (a, b) => Math.trunc(real(a) / real(b)),
  "%": (a, b) => real(a) % real(b),
  "&": (a, b) => int64(a) & int64(b),
  ">>": (a, b) => int64(a) >> int64(b),
  "==": equal,
  "!=": (a, b) => !equal(a, b),
  "<": (a, b) => real(a) < real(b) && !equal(a, b),
  ">": (a, b) => real(a) > real(b) && !equal(a, b),
  "<=": (a, b) => real(a) < real(b) || equal(a, b),
  ">=": (a, b) => real(a) > real(b) || equal(a, b),
};
