// Finds the names in GML source that a game's own assets, functions, macros or enums could capture.

import { parseGml } from "./runner/interpreter.js";

const KEYWORDS = new Set(["self", "other", "all"]);
const FUNCTION_TYPES = ["Program", "FunctionDeclaration", "FunctionExpression"];

const listChildren = (node) =>
  Object.values(node)
    .flat()
    .filter((child) => typeof child?.type === "string");

/** The parameters, locals and function statics of one function, without those of nested ones. */
function listLocals(scope) {
  const visit = (node) => {
    if (FUNCTION_TYPES.includes(node.type)) return [];
    const isStaticMethod = node.init?.type === "FunctionExpression";
    const own = node.type === "VariableDeclarator" && !isStaticMethod ? [node.id] : [];
    return [...own, ...(node.param ? [node.param] : []), ...listChildren(node).flatMap(visit)];
  };
  const parameters = (scope.params ?? []).map((parameter) => parameter.left ?? parameter);
  return [...parameters, ...listChildren(scope).flatMap(visit)].map(({ name }) => name);
}

/** Whether an identifier names a member: after a dot, as a key, or as a static method. */
const isMemberName = (node, parent) =>
  (parent.property === node && !parent.computed) ||
  (parent.key === node && !parent.shorthand) ||
  (parent.id === node && parent.init?.type === "FunctionExpression");

/**
 * @param {string} source
 * @param {(name: string) => boolean} isReserved Whether a game cannot define this global name.
 * @returns {{problems: string[], memberNames: Set<string>}} Each problem begins with its line.
 */
export function lintGml(source, isReserved) {
  const [problems, memberNames] = [[], new Set()];
  const report = (node, message) => problems.push(`${node.loc.start.line}: ${message}`);

  function checkIdentifier(node, parent, locals) {
    const { name } = node;
    if (isMemberName(node, parent)) {
      memberNames.add(name);
      // A macro replaces its name even after a dot, and macros and enums are capitalized.
      if (/^_*[A-Z]/.test(name)) report(node, `\`${name}\` is a capitalized member name`);
    } else if (locals.includes(name)) {
      if (!/^_[a-z]/.test(name))
        report(node, `\`${name}\` is a local without a leading underscore`);
    } else if (!KEYWORDS.has(name) && !isReserved(name)) {
      report(node, `\`${name}\` is a bare name: write \`self.${name}\`, or add the prefix`);
    }
  }

  function visit(node, parent, locals, isParentArgument) {
    if (node.type === "Identifier") return checkIdentifier(node, parent, locals);
    if (isParentArgument && node.type === "CallExpression" && parent.type !== "YieldExpression") {
      report(node, "a call in a parent constructor's arguments, which YYC may reject");
    }
    const scope = FUNCTION_TYPES.includes(node.type) ? listLocals(node) : locals;
    for (const child of listChildren(node)) {
      visit(child, node, scope, isParentArgument || node.type === "YieldExpression");
    }
  }

  visit(parseGml(source));
  return { problems, memberNames };
}
