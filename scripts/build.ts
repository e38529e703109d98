// `npm run build` and `npm run build:engine`.
import { parseArgs } from "node:util";
import { buildEngine } from "./lib/engine.ts";

const { values } = parseArgs({
  options: { quick: { type: "boolean", default: false }, "engine-only": { type: "boolean", default: false } },
});
await buildEngine(values.quick);
