// A recipe as a string literal in each language.

/** @import { Recipe } from "../types.js" */

const LINE_LENGTH = 72;

/**
 * The recipe's JSON in short lines of plain ASCII with no apostrophe. JSON's own escapes carry the
 * rest, so no compiler's idea of encodings, line ends or escapes matters.
 * @param {Recipe} recipe
 */
function toJsonLines(recipe) {
  const escaped = JSON.stringify(recipe, null, 1).replace(
    /[^\n -&(-~]/g,
    (codeUnit) => `\\u${codeUnit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const lines = [""];
  for (const token of escaped.split(/\n */)) {
    const last = lines[lines.length - 1];
    const joined = last + (last.endsWith(",") ? " " : "") + token;
    if (last.endsWith(",") && joined.length > LINE_LENGTH) lines.push(token);
    else lines[lines.length - 1] = joined;
  }
  return lines;
}

/** A question mark is escaped too, since two can begin a trigraph. @param {Recipe} recipe */
export function toCLiteral(recipe) {
  const quoted = toJsonLines(recipe).map((line) => `"${line.replace(/["\\?]/g, "\\$&")}"`);
  return quoted.join("\n    ");
}

/** @param {Recipe} recipe */
export function toGdScriptLiteral(recipe) {
  return `'''\n\t${toJsonLines(recipe).join("\n\t").replaceAll("\\", "\\\\")}'''`;
}

/** @param {Recipe} recipe */
export function toCSharpLiteral(recipe) {
  return `@"\n    ${toJsonLines(recipe).join("\n    ").replaceAll('"', '""')}"`;
}

/** @param {Recipe} recipe */
export function toGmlLiteral(recipe) {
  return `@'\n    ${toJsonLines(recipe).join("\n    ")}'`;
}
