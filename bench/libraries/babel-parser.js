// Parses TypeScript modules and counts their nodes.
import { parse } from "@babel/parser";
import { typescriptModule } from "./support/typescript-source.js";
import { record, report, times } from "./support/workload.js";

function countNodes(node, counts) {
  if (node.type) counts[node.type] = (counts[node.type] ?? 0) + 1;
  for (const key in node) {
    if (key !== "loc" && typeof node[key] === "object" && node[key] !== null) countNodes(node[key], counts);
  }
  return counts;
}

const sources = times(8, () => typescriptModule(10));
for (let round = 0; round < 7; round++) {
  for (const source of sources) {
    const tree = parse(source, { sourceType: "module", plugins: ["typescript"] });
    record(JSON.stringify(countNodes(tree.program, {})));
  }
}
report();
