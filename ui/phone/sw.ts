// Keeps the page's files, so that it opens with no network, and takes what the share sheet sends.
// A new version waits until the owner asks for it or the app is closed, so a page never meets another version's files.

declare const self: ServiceWorkerGlobalScope;
/** The build fills this in. `page` is the name under which this version's index.html is kept. */
declare const BUILD: { page: string; files: string[] };

const { page, files } = BUILD;
const whole = (path: string) => new URL(path, self.registration.scope).href;
const kept = () => caches.open(`files ${self.registration.scope}`);

async function install() {
  const cache = await kept();
  // A host that is half updated must not give this version another's page.
  const fresh = await fetch("./", { cache: "no-cache" });
  const scripts = (await fresh.clone().text()).match(/assets\/[^"]+/g) ?? [];
  if (!fresh.ok || scripts.length === 0 || !scripts.every((name) => files.includes(name)))
    throw new Error("The page is of another version.");
  await cache.put(page, fresh);
  for (const file of files) if (!(await cache.match(file))) await cache.add(file);
}

async function activate() {
  const [cache, wanted] = [await kept(), [page, ...files].map(whole)];
  for (const request of await cache.keys()) if (!wanted.includes(request.url)) await cache.delete(request);
  await self.clients.claim();
}

/** The page puts it in the capture box, and saves nothing by itself, since any site can post here. */
async function keepShared(request: Request): Promise<Response> {
  await (await caches.open("shared")).put(`shared?${Date.now()}`, new Response(await request.formData()));
  return Response.redirect(whole("./"), 303);
}

async function serve(name: string, request: Request): Promise<Response> {
  return (await (await kept()).match(name, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", () => void self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address = ""] = request.url.split("?");
  if (request.method === "POST" && address === whole("share")) event.respondWith(keepShared(request));
  else if ([whole("./"), whole("index.html")].includes(address)) event.respondWith(serve(page, request));
  else if (files.map(whole).includes(address)) event.respondWith(serve(address, request));
});

export type {};
