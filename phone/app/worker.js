// Keeps the app's files, so that it opens and holds drafts while the desktop is out of reach.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Replaces all of the files or none, so that they stay of one version. */
async function renew() {
  const names = /** @type {string[]} */ (await (await fetch("/files.json")).json());
  await (await caches.open("app")).addAll(["/", ...names.map((name) => `/${name}`)]);
}

worker.addEventListener("install", (event) => event.waitUntil(renew().then(() => worker.skipWaiting())));

worker.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.waitUntil(renew().catch(() => undefined));
  event.respondWith(caches.match(event.request).then((kept) => kept ?? fetch(event.request)));
});
