// Makes up TypeScript modules for the parser and the compiler to work on.
import { pick, random, sentence, times, word } from "./workload.js";

function expression(depth) {
  if (depth === 0) return pick([word, () => String(random(1000)), () => `"${word()}"`, () => `this.${word()}`])();
  const inner = () => expression(depth - 1);
  return pick([
    () => `(${inner()} ${pick(["+", "*", "&&", "===", "??", "<="])} ${inner()})`,
    () => `${word()}?.${word()}(${times(random(3), inner).join(", ")})`,
    () => `[${inner()}, ...${word()}]`,
    () => `({ ${word()}: ${inner()}, ${word()} })`,
    () => `((${word()}: number) => ${inner()})`,
    () => `(${inner()} as unknown as string)`,
    () => `\`${word()} \${${inner()}}\``,
  ])();
}

function block(depth) {
  const statement = (index) =>
    pick([
      () => `const ${word()}${index}: Array<number> = ${expression(3)};`,
      () => `${word()}(${expression(2)}); // ${sentence()}`,
      () => (depth > 0 ? `if (${expression(2)}) ${block(depth - 1)} else ${block(depth - 1)}` : `${word()}++;`),
      () => (depth > 0 ? `for (const item of ${expression(1)}) ${block(depth - 1)}` : `return ${expression(2)};`),
    ])();
  return `{\n${times(1 + random(4), statement).join("\n")}\n}`;
}

export function typescriptModule(classes) {
  const method = (index) => `async ${word()}${index}<T>(input: T, limit = 3): Promise<T> ${block(2)}`;
  const declarations = (index) => `
    export interface Shape${index} { ${times(4, (field) => `${word()}${field}?: string | number;`).join(" ")} }
    export enum Kind${index} { ${times(4, (member) => word() + member).join(", ")} }
    /** ${sentence()} */
    export class Service${index} implements Shape${index} {
      constructor(private readonly ${word()}: Kind${index}) {}
      ${times(4, method).join("\n")}
    }`;
  return times(classes, declarations).join("\n");
}
