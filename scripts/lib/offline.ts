// Adds the service worker to a finished site.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { inProject } from "./project.ts";

export async function buildServiceWorker(site: string): Promise<void> {
  const files = readdirSync(site, { recursive: true, encoding: "utf8" })
    .filter((name) => name !== "index.html" && name !== "service-worker.js" && statSync(join(site, name)).isFile())
    .toSorted();
  const [FILES, INDEX] = [JSON.stringify(files), JSON.stringify(readFileSync(join(site, "index.html"), "utf8"))];
  const RELEASE = JSON.stringify(createHash("sha256").update(FILES).update(INDEX).digest("hex").slice(0, 16));
  const entryPoints = [inProject("web/page/service-worker.ts")];
  await build({ entryPoints, outdir: site, bundle: true, minify: true, define: { FILES, INDEX, RELEASE } });
}
