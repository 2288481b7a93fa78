// Calls a DLL's functions in another process, wine_host.c, through two pipes.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const HOST = fileURLToPath(new URL("wine_host.c", import.meta.url));
const isString = (kind) => kind === 1;

/** A line of C that calls a function with exactly its declared types. */
function formatCall({ externalName, returnType, args }, index) {
  const type = (kind) => (isString(kind) ? "char *" : "double");
  const read = args.map((kind, i) => `read_${isString(kind) ? "text" : "real"}(${i});`).join(" ");
  const values = args.map((kind, i) => `${isString(kind) ? "texts" : "reals"}[${i}]`);
  const cast = `(${type(returnType)} (*)(${args.map(type).join() || "void"}))`;
  const call = `(${cast}find("${externalName}"))(${values})`;
  return `case ${index}: ${read} write_${isString(returnType) ? "text" : "real"}(${call}); break;`;
}

function startHost(dll, declarations) {
  const directory = mkdtempSync(join(tmpdir(), "tilewright-"));
  const [program, ...pipes] = ["host.exe", "calls", "replies"].map((name) => join(directory, name));
  writeFileSync(join(directory, "calls.inc"), declarations.map(formatCall).join("\n"));
  execFileSync("x86_64-w64-mingw32-gcc", [HOST, "-I", directory, "-o", program]);

  // Unlike the pipes that `spawn` makes, named ones can be read without returning to the event loop.
  execFileSync("mkfifo", pipes);
  const command = 'exec wine "$0" "$1" <"$2" >"$3"';
  const host = spawn("sh", ["-c", command, program, `Z:${dll}`, ...pipes], { stdio: "inherit" });
  return { directory, host, calls: openSync(pipes[0], "w"), replies: openSync(pipes[1], "r") };
}

export function loadUnderWine(dll, declarations) {
  const { directory, host, calls, replies } = startHost(dll, declarations);
  const fill = (bytes) => {
    for (let done = 0, count = 0; done < bytes.length; done += count) {
      count = readSync(replies, bytes, done, bytes.length - done);
      assert(count > 0, "the host under Wine has ended");
    }
    return bytes;
  };
  const readReal = () => fill(Buffer.alloc(8)).readDoubleLE();
  const pack = (value) =>
    Buffer.isBuffer(value)
      ? [...pack(value.length), value]
      : [Buffer.from(Float64Array.of(value).buffer)];

  const bind =
    ({ returnType }, index) =>
    (...values) => {
      writeFileSync(calls, Buffer.concat([index, ...values].flatMap(pack)));
      const result = isString(returnType) ? fill(Buffer.alloc(readReal())).toString() : readReal();
      for (const bytes of values.filter(Buffer.isBuffer)) fill(bytes);
      return result;
    };
  return {
    functions: declarations.map(bind),
    async unload() {
      closeSync(calls);
      const [code] = await once(host, "exit");
      rmSync(directory, { recursive: true });
      assert.equal(code, 0, "the DLL was not unloaded cleanly");
    },
  };
}
