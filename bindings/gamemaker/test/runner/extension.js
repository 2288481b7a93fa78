// Loads an extension as GameMaker does: it knows nothing but what the .yy declares.

import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { Yy } from "@bscotch/yy";
import koffi from "koffi";
import { Pointer } from "./builtins.js";
import { real } from "./values.js";
import { loadUnderWine } from "./wine.js";

export const STRING = 1;
export const TARGETS = { macos: 1, windows: 6, linux: 7 };

/** An export as it is declared, with no checks. */
export function bindInProcess(library, { externalName, returnType, args }) {
  const types = args.map((kind) => (kind === STRING ? "void *" : "double"));
  return library.func(externalName, returnType === STRING ? "const char *" : "double", types);
}

function loadInProcess(path, declarations) {
  const library = koffi.load(path);
  return { functions: declarations.map((it) => bindInProcess(library, it)), unload() {} };
}

function toNative(value, kind) {
  if (kind !== STRING) return real(value);
  if (value instanceof Pointer) return value.bytes;
  assert(typeof value === "string", "native code would take this for an address");
  return Buffer.from(`${value}\0`);
}

export function loadExtension(yyPath, platform) {
  const [file] = Yy.readSync(yyPath).files;
  const proxy = file.ProxyFiles.find(({ TargetMask }) => TargetMask === TARGETS[platform]);
  const path = join(dirname(yyPath), proxy.name);
  const load =
    platform === "windows" && process.platform !== "win32" ? loadUnderWine : loadInProcess;
  const library = load(path, file.functions);

  const called = new Set();
  const functions = {};
  file.functions.forEach(({ name, args }, index) => {
    functions[name] = (...values) => {
      assert.equal(values.length, args.length, `${name} takes ${args.length} arguments`);
      called.add(name);
      return library.functions[index](...values.map((value, i) => toNative(value, args[i])));
    };
  });
  return {
    declarations: file.functions,
    constants: Object.fromEntries(file.constants.map(({ name, value }) => [name, Number(value)])),
    functions,
    called,
    async unload() {
      functions[file.final]();
      await library.unload();
    },
  };
}
