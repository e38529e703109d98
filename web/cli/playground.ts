// `jitscope --serve`.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";
import { languageOf, readSource } from "./files.ts";
import { serve } from "./server.ts";

const DEFAULT_PORT = 8080;
/** Chromium refuses a URL of more than 2 MiB. */
const FRAGMENT_BYTES = 2_000_000;

/** A page that goes on to the share link of the file as it is now. Without an icon, browsers would ask for one. */
function forwardTo(file: string, flags: string[]): string {
  const program = { source: readSource(file).text, language: languageOf(file), ...(flags.length > 0 && { flags }) };
  const fragment = `#v1.${deflateRawSync(JSON.stringify(program)).toString("base64url")}`;
  if (fragment.length > FRAGMENT_BYTES) throw new Error(`${file} is too large for the page: over 2 MB compressed`);
  return `<!doctype html><link rel="icon" href="data:,"><meta http-equiv="refresh" content="0; url=./${fragment}">`;
}

/** Returns the address to open. */
export async function servePlayground(
  folder: URL,
  file: string | undefined,
  flags: string[],
  port?: string,
): Promise<string> {
  const site = fileURLToPath(folder);
  if (!existsSync(`${site}/index.html`)) throw new Error("the page has not been built; run `npm run build`");
  if (port !== undefined && !/^\d+$/.test(port)) throw new Error(`bad value in --port=${port}; write it as --port=N`);
  if (file === "-") throw new Error("--serve needs a file, not standard input");
  const pages: Record<string, () => string> = file === undefined ? {} : { "/open": () => forwardTo(file, flags) };
  // A file that cannot be opened is better reported here than in the browser.
  pages["/open"]?.();
  const { url } = await serve(site, Number(port ?? DEFAULT_PORT), pages).catch((error: NodeJS.ErrnoException) => {
    if (port !== undefined || error.code !== "EADDRINUSE") throw error;
    return serve(site, 0, pages);
  });
  return file === undefined ? url : `${url}open`;
}
