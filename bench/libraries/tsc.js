// Transpiles modules with TypeScript's own compiler.
import ts from "typescript-5.9";
import { typescriptModule } from "./support/typescript-source.js";
import { record, report } from "./support/workload.js";

for (let file = 0; file < 34; file++) {
  const target = file % 2 ? ts.ScriptTarget.ES2015 : ts.ScriptTarget.ES2022;
  const compilerOptions = { target, module: ts.ModuleKind.CommonJS };
  record(ts.transpileModule(typescriptModule(5), { compilerOptions }).outputText);
}
report();
