// Lets the page open with no network.
//
// Every file but index.html is named after its content, so files of two releases cannot mix. index.html comes from
// the network when there is one, and a new release's cache replaces this one once no tab uses it.

/** Set by the build. */
declare const FILES: string[];
declare const RELEASE: string;

/** TypeScript cannot hold the types of a page and of a service worker in one program. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** Other copies of the site may share this origin. */
const PREFIX = `jitscope ${new URL(".", location.href).pathname} `;
const cacheName = PREFIX + RELEASE;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll([new Request("index.html", { cache: "reload" }), ...FILES]);
}

async function deleteOldReleases(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function respond(request: Request): Promise<Response> {
  if (request.mode !== "navigate") return (await caches.match(request, { cacheName })) ?? fetch(request);
  try {
    return await fetch(request);
  } catch {
    return (await caches.match("index.html", { cacheName })) ?? Response.error();
  }
}

const on = (type: string, listener: (event: WorkerEvent) => void) => addEventListener(type, listener as EventListener);
on("install", (event) => event.waitUntil(install()));
on("activate", (event) => event.waitUntil(deleteOldReleases()));
on("fetch", (event) => event.respondWith(respond(event.request)));
