// Runs the part of GML that we write. JavaScript's parser reads it, but the rules are GML's: there
// are no closures, a bare name is an asset or else belongs to `self`, a function in a struct
// literal is bound to that struct, arguments are evaluated from right to left, and reading an unset
// variable is an error. Any other syntax is rejected.

import { parse } from "acorn";
import {
  bindMethod,
  getTypeName,
  isStruct,
  isTruthy,
  OPERATORS,
  real,
  STRUCT,
  struct,
  text,
} from "./values.js";

/** What a GML `throw` raises. Any other error is a runtime error that GameMaker would stop at. */
export class GmlException extends Error {
  constructor(value) {
    super(text(value));
    this.value = value;
  }
}

const BREAK = Symbol("break");
const RETURN = Symbol("return");

/** Rewrites GML's own keywords as ones that JavaScript's parser knows and GML lacks. */
function rewriteKeywords(source) {
  return source
    .replace(/function (\w+\(.*?\)) : (.*) constructor \{/g, "function* $1 { yield $2;")
    .replace(/function (\w+\(.*\)) constructor \{/g, "function* $1 {")
    .replace(/^( *)static /gm, "$1const ")
    .replace(/\bwith \(/g, "for (this.instance of ")
    .replace(/ div /g, " ** ")
    .replace(/\brepeat \(/g, "with (");
}

/** The ESTree of GML source. A constructor is a generator, and `yield` calls its parent. */
export function parseGml(source) {
  const options = { ecmaVersion: 2020, allowReturnOutsideFunction: true, locations: true };
  return parse(rewriteKeywords(source), options);
}

function throwUnsupported(node) {
  throw new SyntaxError(`line ${node.loc.start.line}: ${node.type} is not in our subset of GML`);
}

export class Interpreter {
  /** The active frames, outermost first. */
  callStack = [];

  /** @param {Map<string, unknown>} globals Built-ins, macros and assets. */
  constructor(globals) {
    this.globals = globals;
  }

  /** Runs a script or an event. Its named functions become global. */
  run(source, self, name = "gml_Object_obj_test_Create_0") {
    const frame = { self, other: self, locals: new Map(), name, script: name };
    this.enterFrame(frame, () => this.block(parseGml(source).body, frame));
    return frame.result;
  }

  enterFrame(frame, body) {
    this.callStack.push(frame);
    try {
      body();
    } finally {
      this.callStack.pop();
    }
  }

  block(nodes, frame) {
    for (const node of nodes) {
      const jump = this.execute(node, frame);
      if (jump) return jump;
    }
  }

  execute(node, frame) {
    const value = (part) => this.evaluate(part, frame);
    frame.line = node.loc.start.line;
    switch (node.type) {
      case "FunctionDeclaration":
        return void this.globals.set(node.id.name, this.function(node, frame));
      case "BlockStatement":
        return this.block(node.body, frame);
      case "ExpressionStatement":
        return void value(node.expression);
      case "VariableDeclaration":
        // Statics were set when the function was first called.
        for (const { id, init } of node.kind === "var" ? node.declarations : []) {
          frame.locals.set(id.name, value(init));
        }
        return;
      case "IfStatement": {
        const branch = isTruthy(value(node.test)) ? node.consequent : node.alternate;
        return branch && this.execute(branch, frame);
      }
      case "ForStatement":
      case "WhileStatement":
        if (node.init) this.execute(node.init, frame);
        return this.loop(node, frame, () => isTruthy(value(node.test)));
      case "WithStatement": {
        let left = Math.round(real(value(node.object)));
        return this.loop(node, frame, () => left-- > 0);
      }
      case "ForOfStatement":
        for (const self of value(node.right).listInstances()) {
          this.execute(node.body, { ...frame, self, other: frame.self });
        }
        return;
      case "SwitchStatement": {
        const subject = value(node.discriminant);
        const isMatch = ({ test }) => !test || OPERATORS["=="](subject, value(test));
        const first = node.cases.findIndex(isMatch);
        const body = first < 0 ? [] : node.cases.slice(first).flatMap((each) => each.consequent);
        return this.block(body, frame) === RETURN && RETURN;
      }
      case "BreakStatement":
        return BREAK;
      case "ReturnStatement":
        frame.result = node.argument ? value(node.argument) : undefined;
        return RETURN;
      case "ThrowStatement":
        throw new GmlException(value(node.argument));
      case "TryStatement":
        try {
          return this.execute(node.block, frame);
        } catch (error) {
          if (!(error instanceof GmlException)) throw error;
          frame.locals.set(node.handler.param.name, error.value);
          return this.execute(node.handler.body, frame);
        }
      default:
        throwUnsupported(node);
    }
  }

  loop(node, frame, shouldContinue) {
    while (shouldContinue()) {
      const jump = this.execute(node.body, frame);
      if (jump) return jump === RETURN && RETURN;
      if (node.update) this.evaluate(node.update, frame);
    }
  }

  evaluate(node, frame) {
    const value = (part) => this.evaluate(part, frame);
    switch (node.type) {
      case "Literal":
        return node.value === null || node.raw.startsWith("'")
          ? throwUnsupported(node)
          : node.value;
      case "Identifier":
        if (node.name === "self") return frame.self;
        if (node.name === "other") return frame.other;
        if (frame.locals.has(node.name)) return frame.locals.get(node.name);
        if (this.globals.has(node.name)) return this.globals.get(node.name);
        return readVariable(...this.resolveReference(node, frame));
      case "MemberExpression":
        return readVariable(...this.resolveReference(node, frame));
      case "ArrayExpression":
        return this.arguments(node.elements, frame);
      case "ObjectExpression":
        return this.createStruct(node, frame);
      case "FunctionExpression":
        return bindMethod(frame.self, this.function(node, frame));
      case "UnaryExpression":
        if (node.operator === "typeof") return getTypeName(value(node.argument));
        if (node.operator === "!") return !isTruthy(value(node.argument));
        return node.operator === "-" ? 0 - real(value(node.argument)) : throwUnsupported(node);
      case "BinaryExpression":
        return (OPERATORS[node.operator] ?? throwUnsupported(node))(
          value(node.left),
          value(node.right),
        );
      case "LogicalExpression":
        if (node.operator === "??") return value(node.left) ?? value(node.right);
        if (node.operator === "&&")
          return isTruthy(value(node.left)) && isTruthy(value(node.right));
        return isTruthy(value(node.left)) || isTruthy(value(node.right));
      case "ConditionalExpression":
        return value(isTruthy(value(node.test)) ? node.consequent : node.alternate);
      case "AssignmentExpression": {
        const combine = OPERATORS[node.operator.slice(0, -1)];
        const right = value(node.right);
        return this.assign(node.left, combine ? combine(value(node.left), right) : right, frame);
      }
      case "UpdateExpression":
        return this.assign(
          node.argument,
          OPERATORS[node.operator[0]](value(node.argument), 1),
          frame,
        );
      case "CallExpression":
        return this.call(node, frame);
      case "NewExpression":
        return value(node.callee).construct(struct(), this.arguments(node.arguments, frame));
      case "YieldExpression": {
        const { callee, arguments: parts } = node.argument;
        return value(callee).construct(frame.self, this.arguments(parts, frame));
      }
      default:
        throwUnsupported(node);
    }
  }

  createStruct({ properties }, frame) {
    const result = struct();
    for (const { key, value } of properties) {
      result[key.name] =
        value.type === "FunctionExpression"
          ? bindMethod(result, this.function(value, frame))
          : this.evaluate(value, frame);
    }
    return result;
  }

  arguments(nodes, frame) {
    const values = Array(nodes.length);
    for (let i = nodes.length - 1; i >= 0; i--) values[i] = this.evaluate(nodes[i], frame);
    return values;
  }

  call({ callee, arguments: parts }, frame) {
    const values = this.arguments(parts, frame);
    if (callee.type !== "MemberExpression") {
      return this.evaluate(callee, frame).apply(frame.self, values);
    }
    const [owner, name] = this.resolveReference(callee, frame);
    return readVariable(owner, name).apply(owner, values);
  }

  /** The struct or array that holds a variable, and its name or index there. */
  resolveReference(node, frame) {
    if (node.type === "Identifier") {
      const isStatic = frame.statics && Object.hasOwn(frame.statics, node.name);
      return [isStatic ? frame.statics : frame.self, node.name];
    }
    const owner = this.evaluate(node.object, frame);
    if (!(node.computed ? Array.isArray(owner) : isStruct(owner))) {
      throw new TypeError(`line ${node.loc.start.line}: cannot look inside ${text(owner)}`);
    }
    return [owner, node.computed ? real(this.evaluate(node.property, frame)) : node.property.name];
  }

  assign(node, value, frame) {
    if (frame.locals.has(node.name)) return void frame.locals.set(node.name, value);
    if (this.globals.has(node.name)) throw new TypeError(`${node.name} is read-only`);
    const [owner, name] = this.resolveReference(node, frame);
    owner[name] = value;
  }

  /** A function that is not bound: its `self` is the caller's, or the struct before the dot. */
  function(node, { script }, name = node.id?.name ?? `anon@${node.start}@${script}`) {
    const body = node.body.body;
    const inherits = body[0]?.expression?.type === "YieldExpression";
    let statics;
    const invoke = (self, values) => {
      if (values.length > node.params.length) {
        throw new TypeError(`line ${node.loc.start.line}: given too many arguments`);
      }
      const other = this.callStack.at(-1).self;
      const frame = { self, other, locals: new Map(), name: `gml_Script_${name}`, script };
      this.enterFrame(frame, () => runBody(frame, values));
      return node.generator ? self : frame.result;
    };
    const runBody = (frame, values) => {
      const { self } = frame;
      node.params.forEach((parameter, i) => {
        const getDefault = () => parameter.right && this.evaluate(parameter.right, frame);
        frame.locals.set((parameter.left ?? parameter).name, values[i] ?? getDefault());
      });
      if (inherits) this.execute(body[0], frame);
      statics ??= this.statics(body, frame, node.generator ? Object.getPrototypeOf(self) : STRUCT);
      if (node.generator) Object.setPrototypeOf(self, statics);
      frame.statics = statics;
      this.block(inherits ? body.slice(1) : body, frame);
    };
    if (node.generator) return { construct: invoke };
    return function (...values) {
      return invoke(this, values);
    };
  }

  statics(body, frame, parent) {
    const statics = Object.create(parent);
    const declared = body.filter(({ kind }) => kind === "const").flatMap((s) => s.declarations);
    for (const { id, init } of declared) {
      const isMethod = init.type === "FunctionExpression";
      const name = `${id.name}@anon@${init.start}@${frame.script}`;
      statics[id.name] = isMethod ? this.function(init, frame, name) : this.evaluate(init, frame);
    }
    return statics;
  }
}

function readVariable(owner, name) {
  if (!(name in owner)) throw new ReferenceError(`${name} was not set before it was read`);
  return owner[name];
}
