// Serves a folder on loopback.
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

export interface Site {
  url: string;
  server: Server;
}

/** `pages` are HTML documents by path, made at each request. Port 0 is any free port. */
export async function serve(folder: string, port = 0, pages: Record<string, () => string> = {}): Promise<Site> {
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    // A web site could otherwise read from here, by pointing a name of its own at loopback.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "")) return response.writeHead(403).end();
    const page = Object.hasOwn(pages, request.url ?? "") ? pages[request.url ?? ""] : undefined;
    if (page === undefined) return files(request, response);
    try {
      const html = page();
      return response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(html);
    } catch (error) {
      return response.writeHead(500, { "content-type": "text/plain; charset=utf-8" }).end((error as Error).message);
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, server };
}
