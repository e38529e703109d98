// `npm run build` and `npm run build:engine`.
import { parseArgs } from "node:util";
import { buildEngine } from "./lib/engine.ts";
import { buildSite } from "./lib/site.ts";

const { values } = parseArgs({
  options: { quick: { type: "boolean", default: false }, "engine-only": { type: "boolean", default: false } },
});
await buildEngine(values.quick);
if (!values["engine-only"]) await buildSite(values.quick);
