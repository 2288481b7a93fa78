import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { LANGUAGES } from "../src/share/snippets.js";
import { SPECIAL_TEXT } from "./special-text.js";

/**
 * Each language's string literal, and what its contents stand for.
 */
const LITERALS = {
  GDScript: {
    literal: /'''([^']*)'''/,
    read: (text) => text.replace(/\\(.)/g, (_, next) => (next === "\\" ? next : assert.fail(next))),
  },
  "C#": {
    literal: /@"((?:[^"]|"")*)"/,
    read: (text) => text.replaceAll('""', '"'),
  },
  GML: {
    literal: /@'([^']*)'/,
    read: (text) => text,
  },
};

const RECIPES = [
  { preset: "cave", seed: "18446744073709551615", wrap: true, points: [{ tag: SPECIAL_TEXT }] },
  { preset: "world", seed: "7" },
];

for (const [language, { literal, read }] of Object.entries(LITERALS)) {
  test(`the ${language} lines hold the recipe`, () => {
    for (const recipe of RECIPES) {
      const code = LANGUAGES[language].write(recipe);
      assert.match(code, /^[\t\n -~]*$/);
      assert.deepEqual(JSON.parse(read(code.match(literal)[1])), recipe);
    }
  });
}

/** Each binding's sources, how they declare a name, and the engine's names that a snippet uses. */
const BINDINGS = {
  GDScript: {
    directories: ["bindings/godot/src", "bindings/godot/addons"],
    declaration: /(?:fn|func|struct|class_name|#\[var.*\]\s+) ?(\w+)/g,
    engine: ["Node2D", "TileMapLayer", "_ready", "add_child", "new", "print", "tile_set"],
  },
  "C#": {
    directories: ["bindings/unity/Runtime"],
    declaration: /^ *public [\w<>[\] ]*?(\w+)(?:[(;]| =| [:{]|$)/gm,
    engine: [],
  },
  GML: {
    directories: ["bindings/gamemaker/gml"],
    declaration: /^(?:function | {4}static | {4}self\.)(\w+)(?:\(| =)/gm,
    engine: [],
  },
};

for (const [language, { directories, declaration, engine }] of Object.entries(BINDINGS)) {
  test(`the ${language} lines use names that the binding declares`, () => {
    const source = execFileSync("git", ["grep", "-hI", "", ...directories], { maxBuffer: 1 << 26 });
    const declared = [...source.toString().matchAll(declaration)].map(([, name]) => name);
    const known = new Set([...declared, ...engine]);
    for (const recipe of RECIPES) {
      const code = LANGUAGES[language].write(recipe).replace(LITERALS[language].literal, "");
      const names = code.replace(/".*"/g, "").match(/\w+(?=\()|(?<=\.)\w+|\b[A-Z]\w+/g);
      assert.deepEqual(
        names.filter((name) => !known.has(name)),
        [],
      );
    }
  });
}
