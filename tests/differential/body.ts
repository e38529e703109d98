// Random function bodies. Each has the parameters (a, b, o, r): two numbers, an object and an array, until the program
// starts passing other things.
//
// Every body ends, and no string doubles in a loop: `+` has a bounded right side unless its result becomes a number, and
// `tame` cuts whatever is stored outside the function.
import { truncated } from "./integers.ts";
import type { Random } from "./random.ts";

export const FIELDS = ["x", "y", "z"];
const INTEGERS = ["0", "1", "2", "3", "7", "-1", "-5", "31", "32", "255", "65536", "1073741824", "2147483647"];
const OTHER_NUMBERS = ["0.5", "-0", "-2147483648", "4294967295", "1e21", "NaN", "-1.5"];
const OPERATORS = ["-", "-", "*", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"];
const COMPARISONS = ["<", "<=", ">", ">=", "===", "!==", "==", "!="];
const ONE_NUMBER = ["abs", "floor", "ceil", "round", "trunc", "sqrt", "fround", "sign", "clz32"];
const TYPE_NAMES = ["number", "string", "object", "undefined", "function", "boolean"];

export const TYPED = ["Uint8", "Int32", "Float32", "Uint32", "Uint8Clamped", "Int8", "Int16", "Uint16", "Float64"];

export class Body {
  readonly #random: Random;
  readonly #callees: string[];
  readonly #globals: string[];
  readonly #isGenerator: boolean;
  #variables = ["u", "v"];
  #counters: string[] = [];
  #names = 0;
  /** Calls multiply the running time, so a body has few, and fewer in loops. */
  #callsLeft = 3;

  constructor(random: Random, callees: string[], globals: string[], isGenerator: boolean) {
    this.#random = random;
    this.#callees = callees;
    this.#globals = globals;
    this.#isGenerator = isGenerator;
  }

  write(): string {
    const start = `let u = ${this.#leaf(false)}, v = ${this.#random.pick(INTEGERS)};`;
    const result = this.#random.oneIn(2) ? this.#value(2) : `[u, v, ${this.#value(1)}]`;
    return `${start}\n${this.#block(2, 5)}\nreturn ${result};`;
  }

  /** A body that keeps to int32s for as long as its inputs let it. */
  writeIntegers(): string {
    const random = this.#random;
    const leaf = () => random.pick(["a", "a", "b", "b", ...this.#variables, ...this.#counters]);
    const value = () => truncated(random, leaf, 1 + random.below(3));
    const assignment = () => `${random.pick(this.#variables)} = ${value()};`;
    const loop = () => {
      const head = this.#countedLoop("i");
      this.#counters.push("i");
      const body = random.oneIn(3) ? `u ^= r[${this.#index()}];` : assignment();
      this.#counters.pop();
      return `${head} ${body}`;
    };
    const statements = random.times(0, 2, () =>
      random.weighted([
        [3, assignment],
        [2, loop],
        [1, () => `if (${leaf()} ${random.pick(COMPARISONS)} ${random.pick([leaf(), ...INTEGERS])}) ${assignment()}`],
        [1, () => `${this.#typed()}[${leaf()} & 3] = ${value()};`],
      ]),
    );
    return `let u = a, v = 1;\n${statements.join("\n")}\nreturn [u, v, ${random.times(1, 3, value)}];`;
  }

  #typed(): string {
    return `typed[${this.#random.below(TYPED.length)}]`;
  }

  /** The heads that range analysis reasons about. None takes more than a dozen turns. */
  #countedLoop(i: string): string {
    return this.#random.pick([
      `for (let ${i} = 0; ${i} < r.length && ${i} < 8; ${i}++)`,
      `for (let ${i} = 0; ${i} <= r.length && ${i} < 8; ${i}++)`,
      `for (let ${i} = Math.min(r.length, 8) - 1; ${i} >= 0; ${i}--)`,
      `for (let ${i} = (a & 3) - 1; ${i} < 4; ${i}++)`,
      `for (let ${i} = 2147483644; ${i} <= 2147483645 + (b > 999 ? 2 : 0); ${i}++)`,
      `for (let ${i} = a | 0, turns = 0; turns < 4; ${i} ${this.#random.pick(["+=", "-="])} 3, turns++)`,
    ]);
  }

  #leaf(withVariables = true): string {
    const random = this.#random;
    return random.weighted([
      [5, () => random.pick(["a", "b"])],
      [withVariables ? 5 : 0, () => random.pick(this.#variables)],
      [this.#counters.length * 3, () => random.pick(this.#counters)],
      [3, () => `(${random.pick(INTEGERS)})`],
      [random.oneIn(2) ? 1 : 0, () => `(${random.pick(OTHER_NUMBERS)})`],
      [3, () => `o.${random.pick(FIELDS)}`],
      [1, () => random.pick(this.#globals)],
    ]);
  }

  #index(): string {
    const random = this.#random;
    return random.weighted([
      [this.#counters.length * 4, () => random.pick(this.#counters)],
      [this.#counters.length, () => `${random.pick(this.#counters)} ${random.pick(["+", "-", ">>"])} 1`],
      [1, () => `${this.#leaf()} & ${random.pick(["3", "3", "15"])}`],
      [1, () => random.pick(["0", "1", "2"])],
    ]);
  }

  #number(depth: number): string {
    const random = this.#random;
    const inner = () => this.#value(depth - 1);
    return random.weighted([
      [8, () => `(${inner()} ${random.pick(OPERATORS)} ${inner()})`],
      [3, () => `((${inner()} + ${inner()}) ${random.pick(["| 0", ">>> 0", "* 1", "& 255", "- 1"])})`],
      [3, () => truncated(random, () => this.#leaf(), 2)],
      [2, () => `(${random.pick(["-", "~", "+"])} ${inner()})`],
      [2, () => `Math.${random.pick(ONE_NUMBER)}(${inner()})`],
      [1, () => `Math.${random.pick(["min", "max", "imul"])}(${inner()}, ${inner()})`],
      [
        1,
        () =>
          random.pick([
            "r.length",
            "arguments.length",
            `"h\\ud83d\\ude00é\\ud800世\\ud83d".${random.pick(["charCodeAt", "codePointAt"])}(${this.#index()})`,
          ]),
      ],
      [2, () => `${this.#typed()}[${this.#index()}]`],
    ]);
  }

  #condition(depth: number): string {
    const random = this.#random;
    const inner = () => this.#value(depth - 1);
    return random.weighted([
      [8, () => `${inner()} ${random.pick(COMPARISONS)} ${inner()}`],
      [2, () => `${random.pick(["", "!"])}${inner()}`],
      [1, () => `typeof ${this.#leaf()} === "${random.pick(TYPE_NAMES)}"`],
      [1, () => random.pick(["o instanceof Point", "o instanceof Base", `"z" in o`, "Array.isArray(r)", "2 in r"])],
      [depth > 0 ? 2 : 0, () => `(${this.#condition(0)}) ${random.pick(["&&", "||"])} (${this.#condition(0)})`],
    ]);
  }

  #call(depth: number): string {
    const random = this.#random;
    this.#callsLeft -= 1 + this.#counters.length;
    const callee = random.pick(this.#callees);
    const object = random.oneIn(3) ? this.#object(0) : "o";
    const list = `tame(${this.#value(depth - 1)}), ${this.#leaf(false)}, ${object}, r`;
    return random.weighted([
      [6, () => `tame(${callee}(${list}${random.oneIn(6) ? ", 1" : ""}))`],
      [1, () => `tame(${callee}.call(o, ${list}))`],
      [1, () => `tame(${callee}.apply(null, ${random.pick(["arguments", `[${list}]`])}))`],
      [1, () => `tame(${callee}(...[${list}]))`],
    ]);
  }

  #object(depth: number): string {
    const random = this.#random;
    const part = () => this.#stored(depth - 1);
    return random.weighted([
      [3, () => `({ x: ${part()}, y: ${part()} })`],
      [3, () => `new ${random.pick(["Point", "Base", "Derived"])}(${part()}, ${part()})`],
      [1, () => `({ ...o, z: ${part()} })`],
    ]);
  }

  #value(depth: number): string {
    const random = this.#random;
    if (depth <= 0) return this.#leaf();
    const inner = () => this.#value(depth - 1);
    const bounded = () => this.#leaf(false);
    return random.weighted([
      [5, () => this.#leaf()],
      [10, () => this.#number(depth)],
      [5, () => `(${inner()} + ${bounded()})`],
      [4, () => `r[${this.#index()}]`],
      [2, () => `(${this.#condition(depth - 1)} ? ${inner()} : ${inner()})`],
      [1, () => `(${this.#condition(depth - 1)})`],
      [1, () => `(${inner()} ${random.pick(["&&", "||", "??"])} ${inner()})`],
      [1, () => `${random.pick(this.#variables)}${random.pick(["++", "--"])}`],
      [2, () => random.pick(["o.sum", "o?.z", `o.scaled(${bounded()})`, `o[keys[${this.#index()}]]`, "fixed.x"])],
      [2, () => `${this.#object(depth)}.${random.pick([...FIELDS, "sum"])}`],
      [1, () => `[${inner()}, ${inner()}][${this.#index()}]`],
      [1, () => random.pick([`\`\${${bounded()}}-\``, "r.pop()", `r.indexOf(${bounded()})`, "r.at(-1)"])],
      [1, () => `r.${random.pick(["findIndex", "some", "every"])}((e) => e > ${this.#leaf()})`],
      [1, () => `r.${random.pick([`map((e) => e * ${bounded()})[1]`, "reduce((s, e) => s - e, a)"])}`],
      [1, () => this.#callback()],
      [1, () => `(() => ${random.pick(this.#variables)} = ${inner()})()`],
      [this.#callees.length > 0 && this.#callsLeft > 0 ? 4 : 0, () => this.#call(depth)],
    ]);
  }

  /** An array method whose callback has effects, which may include changing the array or breaking an assumption. */
  #callback(): string {
    const random = this.#random;
    const method = random.pick([
      "forEach",
      "forEach",
      "map",
      "filter",
      "find",
      "findLast",
      "some",
      "every",
      "findIndex",
    ]);
    const effect = random.pick([
      "trigger();",
      "note(k);",
      "if (k === 1 && b === 4) r.pop();",
      "if (a === 5) r[2] = 0.5;",
    ]);
    const variable = random.pick(this.#variables);
    const update = `${variable} = ${variable} ${random.pick(OPERATORS)} e;`;
    return `tame(r.${method}((e, k) => { ${effect} ${update} return e > ${this.#leaf()}; }))`;
  }

  /** Allocations that escape analysis can remove, live across guards and calls, and read afterwards. */
  #removable(name: string): string {
    const random = this.#random;
    const [p, q, part] = [`p${name}`, `q${name}`, () => this.#stored(1)];
    const [make, place] = random.pick<[() => string, string]>([
      [() => `const ${p} = { x: ${part()}, y: ${part()} };`, `${p}.x`],
      [() => `const ${p} = [${part()}, ${part()}];`, `${p}[1]`],
      [() => `const ${q} = new Point(${part()}, 1), ${p} = { first: ${q}, second: ${q} };`, `${q}.x`],
      [() => `const ${p} = { x: ${part()}, self: null }; ${p}.self = ${p};`, `${p}.x`],
      [() => `const ${p} = new Derived(${part()}, ${part()});`, `${p}.sum`],
      [() => `let ${q} = ${part()}; const ${p} = () => ${q};`, q],
    ]);
    const change = `${place} ${random.pick(OPERATORS)}= ${this.#value(1)};`;
    const between = random.pick([
      `${change} trigger();`,
      `trigger(); if (${this.#condition(1)}) ${change}`,
      `for (let k = 0; k < 3; k++) { ${change} trigger(); }`,
      `try { ${change} } finally { note(${place}); }`,
    ]);
    // A branch that warming up never takes, so the interpreter gets to see what was rebuilt.
    const look = `if (a === 31 || b !== b || typeof a !== "number") note(contents(${p}));`;
    return `${make()} ${between} ${look} let ${name} = ${place};`;
  }

  /** A value that is safe to keep from one call to the next. */
  #stored(depth: number): string {
    if (depth <= 0) return this.#leaf(false);
    return this.#random.oneIn(3) ? `tame(${this.#value(depth)})` : this.#number(depth);
  }

  #block(depth: number, most = 3): string {
    const outer = [...this.#variables];
    const statements = this.#random.times(1, most, () => this.#statement(depth));
    this.#variables = outer;
    return statements.join("\n");
  }

  #loop(depth: number): string {
    const random = this.#random;
    const [counter, item] = [`i${this.#names++}`, `e${this.#names++}`];
    this.#counters.push(counter);
    const exit = random.oneIn(4) ? `if (${this.#condition(1)}) ${random.pick(["break", "continue"])};\n` : "";
    const body = exit + this.#block(depth - 1);
    this.#counters.pop();
    const limit = random.pick(["3", "6", "r.length && I < 8", "(a & 7)"]).replace("I", counter);
    const each = (head: string) =>
      `{ let ${counter} = -1; for (const ${item} ${head}) { if (++${counter} > 5) break;\nv = tame(${item});\n${body} } }`;
    return random.weighted([
      [6, () => `for (let ${counter} = 0; ${counter} < ${limit}; ${counter}++) {\n${body} }`],
      [2, () => `${this.#countedLoop(counter)} {\n${body} }`],
      // Long enough to be entered midway.
      [
        this.#counters.length === 0 ? 1 : 0,
        () => `for (let ${counter} = 0; ${counter} < (a === 1 ? 30 : 2); ${counter}++) {\n${body} }`,
      ],
      [1, () => each("of countDown(a & 3)")],
      [1, () => `for (var ${counter} = 4; ${counter} >= 0; ${counter} -= 2) {\n${body} }`],
      [1, () => `{ let ${counter} = 0; do { ${counter}++;\n${body} } while (${counter} < 3); }`],
      [2, () => each("of r")],
      [1, () => each("in o")],
    ]);
  }

  #declaration(): string {
    const name = `w${this.#names++}`;
    const text = this.#random.weighted([
      [4, () => `let ${name} = ${this.#value(2)};`],
      [1, () => `let { ${this.#random.pick(FIELDS)}: ${name} = 4 } = o;`],
      [1, () => `let [, ${name} = 5] = r;`],
      [3, () => this.#removable(name)],
      // An object that may or may not escape, and is written to in between.
      [
        2,
        () => `const p${name} = ${this.#object(2)}; if (${this.#condition(1)}) p${name}.x = ${this.#stored(1)};
        if (${this.#condition(0)} && a === 3) kept = p${name}; let ${name} = p${name}.x - p${name}.y;`,
      ],
    ]);
    this.#variables.push(name);
    return text;
  }

  #statement(depth: number): string {
    const random = this.#random;
    const variable = () => random.pick(this.#variables);
    const nested = () => `{\n${this.#block(depth - 1)} }`;
    const compound = depth > 0 ? 1 : 0;
    return random.weighted([
      [6, () => `${variable()} = ${this.#value(2)};`],
      [3, () => `${variable()} ${random.pick(OPERATORS)}= ${this.#value(2)};`],
      [3, () => `${variable()} += ${this.#leaf(false)};`],
      [3, () => this.#declaration()],
      [3, () => `o.${random.pick([...FIELDS, "sum"])} = ${this.#stored(2)};`],
      [3, () => `r[(${this.#index()}) % 16] = ${this.#stored(2)};`],
      [1, () => `${this.#typed()}[${this.#index()}] = ${this.#value(1)};`],
      [1, () => `${random.pick(this.#globals)} = ${this.#stored(1)};`],
      [1, () => `if (r.length < 9) r.push(${this.#stored(1)});`],
      [2, () => `note(${this.#value(1)});`],
      [2, () => "trigger();"],
      [1, () => `if (${this.#condition(1)}) ${random.pick(["return", "return", "throw"])} ${this.#value(1)};`],
      [this.#isGenerator ? 5 : 0, () => `${variable()} = yield ${this.#value(1)};`],
      [this.#isGenerator ? 1 : 0, () => `${variable()} = yield* countDown(2);`],
      [this.#counters.length > 0 ? 1 : 0, () => `if (${this.#condition(0)}) ${random.pick(["break", "continue"])};`],
      [4 * compound, () => `if (${this.#condition(2)}) ${nested()}${random.oneIn(2) ? ` else ${nested()}` : ""}`],
      [6 * compound, () => this.#loop(depth)],
      [compound, () => `try ${nested()} catch (error) { note(error); ${nested()} }`],
      [2 * compound, () => `try ${nested()} finally ${nested()}`],
      [
        compound,
        () => `switch (${this.#value(1)}) { case 0: case 1: ${nested()} case 2: break; case 3: case 4: ${nested()} break;
          case 5: default: ${nested()} }`,
      ],
    ]);
  }
}
