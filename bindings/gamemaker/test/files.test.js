// The package and the sample as files: their format, and what a GML parser makes of them.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Project, setLogger } from "@bscotch/gml-parser";
import { Yy } from "@bscotch/yy";
import { unzipSync } from "fflate";
import { lintGml } from "./lint.js";
import { OUTPUT_DIRECTORY, SAMPLE, SAMPLE_PROJECT } from "./paths.js";
import { createDataBuiltins } from "./runner/builtins.js";
import { STRING, TARGETS } from "./runner/extension.js";
import { createRoomBuiltins } from "./runner/room.js";

// The package does not export this class, whose look-ups have to be replaced.
const { Native } = await import(
  pathToFileURL("node_modules/@bscotch/gml-parser/dist/project.native.js")
);

const PACKAGE = join(OUTPUT_DIRECTORY, "package");
const packaged = unzipSync(readFileSync(join(OUTPUT_DIRECTORY, "tilewright.yymps")));
for (const [name, contents] of Object.entries(packaged)) {
  mkdirSync(dirname(join(PACKAGE, name)), { recursive: true });
  writeFileSync(join(PACKAGE, name), contents);
}

const listAssetPaths = (project) =>
  Yy.readSync(project).resources.map(({ id }) => join(dirname(project), id.path));
const projects = [SAMPLE_PROJECT, join(PACKAGE, "tilewright.yyp")];
const specification = readFileSync(Native.fallbackGmlSpecPath.absolute, "utf8");
const listBuiltinNames = (tag) =>
  new Set(
    [...specification.matchAll(new RegExp(`<${tag} Name="(\\w+)"`, "g"))].map(([, name]) => name),
  );

function* listRecords(value) {
  if (value?.resourceType) yield value;
  for (const inner of value && typeof value === "object" ? Object.values(value) : [])
    yield* listRecords(inner);
}

test("every record has the version and the fields, in order, that GameMaker writes", () => {
  const known = readFileSync(new URL("yy_fields.txt", import.meta.url), "utf8").split("\n");
  const schemas = {
    GMProject: "project",
    GMExtension: "extensions",
    GMScript: "scripts",
    GMObject: "objects",
    GMRoom: "rooms",
    GMSprite: "sprites",
  };
  for (const path of [...projects, ...projects.flatMap(listAssetPaths)]) {
    const file = Yy.readSync(path);
    assert.equal(Yy.readSync(path, schemas[file.resourceType]).name, file.name);
    for (const record of listRecords(file)) {
      const [tag, ...keys] = Object.keys(record);
      assert.equal(tag, `$${record.resourceType}`);
      const own = keys.filter((key) => !["%Name", "resourceType", "resourceVersion"].includes(key));
      assert.equal(
        `${record.resourceType} "${record[tag]}" ${own.join(" ")}`,
        known.find((line) => line.startsWith(`${record.resourceType} `)),
      );
    }
  }
});

test("every file and directory that is referred to exists", () => {
  for (const project of projects) {
    const folders = Yy.readSync(project).Folders.map(({ folderPath }) => folderPath);
    for (const asset of [project, ...listAssetPaths(project)]) {
      for (const [, path] of readFileSync(asset, "utf8").matchAll(/"path":"(.*?\.yy)"/g)) {
        assert(folders.includes(path) || existsSync(join(dirname(project), path)), path);
      }
    }
  }
});

test("the manifest lists every file of the package with its checksum", () => {
  const { "yymanifest.xml": manifest, ...files } = packaged;
  const listed = [
    ...Buffer.from(manifest)
      .toString()
      .matchAll(/md5="(\w+)">(.*?)</g),
  ];
  const checksum = (contents) => createHash("md5").update(contents).digest("hex").toUpperCase();
  assert.deepEqual(
    listed.map(([, md5, name]) => [md5, name]),
    Object.entries(files).map(([name, contents]) => [
      checksum(contents),
      name.replaceAll("/", "\\"),
    ]),
  );
});

test("the extension follows GameMaker's rules for calls and file names", () => {
  const directory = join(PACKAGE, "extensions/Tilewright");
  const [file] = Yy.readSync(join(directory, "Tilewright.yy")).files;
  for (const { name, args, argCount } of file.functions) {
    assert.equal(argCount, args.length);
    assert(argCount <= (args.includes(STRING) ? 4 : 16), name);
  }
  for (const { name, value } of file.constants) assert.match(value, /^-?\d+$/, name);
  const names = {
    [TARGETS.windows]: "Tilewright_x64.dll",
    [TARGETS.linux]: "Tilewright.so",
    [TARGETS.macos]: "libTilewright.dylib",
  };
  for (const { name, TargetMask } of file.ProxyFiles) {
    assert.equal(name, names[TargetMask]);
    assert(file.copyToTargets & (1 << TargetMask) && existsSync(join(directory, name)));
  }
  assert(existsSync(join(directory, file.filename)));
});

test("importing the package over 0.1.0 replaces each of its scripts", () => {
  // A script that was left behind would define its functions a second time.
  const scripts =
    "calls generators maps painters resources shapes streaming terrains tilesets worlds";
  for (const name of scripts.split(" "))
    assert(`scripts/tw_${name}/tw_${name}.gml` in packaged, name);
});

test("the extension claims exactly the platforms that it has a binary for", () => {
  const extension = Yy.readSync(join(PACKAGE, "extensions/Tilewright/Tilewright.yy"));
  const [file] = extension.files;
  const expected = file.ProxyFiles.reduce((mask, proxy) => mask | (1 << proxy.TargetMask), 0);
  assert.deepEqual([extension.copyToTargets, file.copyToTargets].map(Number), [expected, expected]);
});

const globalNames = new Set([
  ...listBuiltinNames("Function"),
  ...listBuiltinNames("Constant"),
  ...[...specification.matchAll(/<Variable Name="(\w+)"[^>]*Instance="false"/g)].map((it) => it[1]),
]);
const isLibraryName = (name) => globalNames.has(name) || /^(__)?(tw_|Tw[A-Z]|TW_)/.test(name);

test("the lint reports each kind of name collision", () => {
  const sources = [
    ["function TwLink() constructor { door = 0; }", /`door` is a bare name/],
    ["function tw_get() { return level; }", /`level` is a bare name/],
    ["function tw_get() { return __helper(); }", /`__helper` is a bare name/],
    ["function tw_get() { return { level }; }", /`level` is a bare name/],
    ["function tw_get(level) { return 0; }", /`level` is a local without/],
    ["function tw_get() { var level = 0; }", /`level` is a local without/],
    ["function tw_get(_a) { return function() { return _a; }; }", /`_a` is a bare name/],
    ["function helper() {}", /`helper` is a bare name/],
    ["function tw_get(_a) { return _a.WIDTH; }", /`WIDTH` is a capitalized/],
    ["function TwA(_a) : TwB(__tw_new(_a)) constructor {}", /parent constructor's arguments/],
  ];
  for (const [source, message] of sources) {
    assert.match(lintGml(source, isLibraryName).problems.join(), message);
  }
});

test("no name in the library or the sample can collide with one of a game's", () => {
  const sampleAssets = Yy.readSync(SAMPLE_PROJECT).resources.map(({ id }) => id.name);
  const isSampleName = (name) =>
    isLibraryName(name) || name.startsWith("sample_") || sampleAssets.includes(name);
  for (const [directory, isReserved] of [
    [PACKAGE, isLibraryName],
    [SAMPLE, isSampleName],
  ]) {
    const paths = readdirSync(directory, { recursive: true }).filter((it) => it.endsWith(".gml"));
    assert(paths.length >= 10);
    const problems = paths.flatMap((path) =>
      lintGml(readFileSync(join(directory, path), "utf8"), isReserved).problems.map(
        (problem) => `${path}:${problem}`,
      ),
    );
    assert(problems.length === 0, problems.join("\n"));
  }
  for (const { id } of Yy.readSync(projects[1]).resources)
    assert.match(id.name, /^(tw_|Tilewright$)/);
});

test("every mock has the name of a GameMaker built-in", () => {
  const real = new Set(
    ["Function", "Constant", "Variable"].flatMap((tag) => [...listBuiltinNames(tag)]),
  );
  const mockNames = Object.keys({ ...createDataBuiltins({}), ...createRoomBuiltins({}) });
  assert.deepEqual(
    mockNames.filter((name) => !real.has(name)),
    [],
  );
});

test("no struct member has the name of a keyword or of one of GameMaker's globals", () => {
  const keywords =
    "all and begin div end exit global mod noone not or other repeat then until xor".split(" ");
  const variables = [...specification.matchAll(/<Variable Name="(\w+)"[^>]*Instance="false"/g)].map(
    ([, name]) => name,
  );
  assert(variables.includes("room"));
  const reservedNames = new Set([...keywords, ...variables, ...listBuiltinNames("Function")]);
  for (const script of listAssetPaths(projects[1]).filter((path) => path.includes("scripts"))) {
    const code = readFileSync(script.replace(/yy$/, "gml"), "utf8").replace(/\/\/.*|".*?"/g, "");
    const members = [...code.matchAll(/\.(\w+)|\b(\w+)(?=:| = )/g)].map(
      ([, after, before]) => after ?? before,
    );
    assert.deepEqual(
      members.filter((name) => reservedNames.has(name)),
      [],
      script,
    );
  }
});

test("gml-parser reports no diagnostic for the library or the sample", async () => {
  // It would otherwise look for an installed GameMaker, and for its version on the internet.
  Native.listSpecFiles = async () => [Native.fallbackGmlSpecPath];
  Native.findHelpLinksFile = async () => undefined;
  setLogger({ ...console, log() {}, info() {}, warn() {} });
  const project = await Project.initialize(SAMPLE);
  const files = [...project.assets.values()].flatMap((asset) => asset.gmlFilesArray);
  assert(files.length > 15);
  const diagnostics = files.flatMap((file) => {
    // A library's functions are there to be used by others.
    const { UNUSED: _, ...kinds } = file.getDiagnostics();
    const describe = ({ location, message }) =>
      `${file.path.basename}:${location.start.line}: ${message}`;
    // In a constructor, `other` is the caller (manual, "other"). The parser takes it for global.
    const isFalsePositive = ({ location, message }) =>
      message.startsWith("`other` refers to the global scope") &&
      file.content.split("\n")[location.start.line - 1].endsWith("constructor {");
    return Object.values(kinds)
      .flat()
      .filter((it) => !isFalsePositive(it))
      .map(describe);
  });
  assert(diagnostics.length === 0, diagnostics.join("\n"));
});
