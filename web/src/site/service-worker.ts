// Keeps one release of the static site, so that it works offline. "make site" puts the release ahead of this script.

declare const release: { id: string; files: string[] };

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
};

/** How long a network that does not answer may hold up the page. */
const patienceMs = 3000;
const page = "index.html";
const { scope } = self.registration;
// Caches belong to the whole host, which may have other sites.
const family = `gilscope ${scope} `;
const cacheName = family + release.id;

/** Fails unless the host has this release's file. It may be half way through an upload. */
async function verified(file: string): Promise<Response> {
  // An asset is named by its contents, so any copy will do.
  const isAsset = file.startsWith("assets/");
  const kept = isAsset ? await caches.match(scope + file) : undefined;
  const response = kept ?? (await fetch(scope + file, { cache: isAsset ? "default" : "no-cache" }));
  const body = await response.arrayBuffer();
  if (!response.ok || (file === page && !new TextDecoder().decode(body).includes(release.id)))
    throw new Error(`${file} is not of this release`);
  // A response that was redirected, as index.html is by some hosts, could not be used for a page.
  return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
}

async function install(): Promise<void> {
  const files = await Promise.all(release.files.map(async (file) => [file, await verified(file)] as const));
  const cache = await caches.open(cacheName);
  await Promise.all(files.map(([file, response]) => cache.put(scope + file, response)));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  for (const name of await caches.keys()) if (name.startsWith(family) && name !== cacheName) await caches.delete(name);
  await self.clients.claim();
}

/** The page comes from the network if it can, so that a new release shows at once. */
async function answer(request: Request, file: string): Promise<Response> {
  const kept = await caches.match(scope + file, { cacheName });
  if (!kept) return fetch(request);
  if (file !== page) return kept;
  const fresh = await Promise.race([
    fetch(request, { cache: "no-cache" }).catch(() => undefined),
    new Promise<undefined>((resolve) => setTimeout(resolve, patienceMs)),
  ]);
  return fresh && fresh.status < 500 ? fresh : kept;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const file = url.replace(/[?#].*/, "").slice(scope.length) || page;
  if (method === "GET" && url.startsWith(scope) && release.files.includes(file))
    event.respondWith(answer(event.request, file));
});

export {};
