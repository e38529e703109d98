// Lets the page open with no network.
//
// Every file but index.html is named after its content, so files of two releases cannot mix. index.html comes from
// the network when there is one, and a new release's cache replaces this one once no tab uses it.

/** Set by the build. A fetched index.html could be another release's, or a redirect, which no navigation accepts. */
declare const INDEX: string;
declare const FILES: string[];
declare const RELEASE: string;

/** TypeScript cannot hold the types of a page and of a service worker in one program. */
declare const clients: { claim(): Promise<void> };
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** Other copies of the site may share this origin. */
const PREFIX = `jitscope ${new URL(".", location.href).pathname} `;
const cacheName = PREFIX + RELEASE;

async function install(): Promise<void> {
  await (await caches.open(cacheName)).addAll(FILES);
}

async function activate(): Promise<void> {
  // The tab of the first visit loads a worker for each run too.
  await clients.claim();
  // Caches are listed oldest first. A later one belongs to a release that is installing.
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(names.slice(0, Math.max(names.indexOf(cacheName), 0)).map((name) => caches.delete(name)));
}

async function respond(request: Request): Promise<Response> {
  // A tab of the next release comes here while that release waits, so every cache is searched.
  if (request.mode !== "navigate") return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
  return fetch(request).catch(() => new Response(INDEX, { headers: { "content-type": "text/html; charset=utf-8" } }));
}

const on = (type: string, listener: (event: WorkerEvent) => void) => addEventListener(type, listener as EventListener);
on("install", (event) => event.waitUntil(install()));
on("activate", (event) => event.waitUntil(activate()));
on("fetch", (event) => event.respondWith(respond(event.request)));
