// The page's side of its service worker.

import { signal } from "./signal";

/** Set once a new version has arrived whole. Calling it changes over. */
export const update = signal<(() => void) | undefined>(undefined);
export const worksOffline = signal(false);

const AGAIN_MS = 5000;

/** It goes on trying, since the network may fail before all the files have come. */
export function keepForOffline() {
  register().catch(() => setTimeout(keepForOffline, AGAIN_MS));
}

async function register() {
  const { serviceWorker } = navigator;
  const own = await serviceWorker.register("./sw.js");
  void serviceWorker.ready.then(() => worksOffline.set(true));
  function offer() {
    const { waiting, active } = own;
    if (!waiting || !active) return;
    // Another tab may be the one that changes over, and the old version's files go then.
    serviceWorker.oncontrollerchange = () => location.reload();
    update.set(() => waiting.postMessage("take over"));
  }
  function follow() {
    const arriving = own.installing;
    arriving?.addEventListener(
      "statechange",
      () => {
        if (arriving.state === "redundant" && !own.active) setTimeout(keepForOffline, AGAIN_MS);
        offer();
      },
      { once: true },
    );
  }
  follow();
  own.onupdatefound = () => own.active && follow();
  offer();
  // An installed app may stay open for weeks.
  document.onvisibilitychange = () => document.hidden || void own.update().catch(() => undefined);
}

/** What the share sheet has sent since this was last asked. */
export async function takeShared(): Promise<{ text: string; files: File[] }> {
  const [cache, parts] = [await caches.open("shared"), [] as FormDataEntryValue[]];
  for (const request of await cache.keys()) {
    (await (await cache.match(request))?.formData())?.forEach((part) => parts.push(part));
    await cache.delete(request);
  }
  const words = new Set(parts.filter((part) => typeof part === "string").filter(Boolean));
  return {
    text: [...words].join("\n"),
    files: parts.filter((part) => typeof part !== "string").filter(({ size }) => size > 0),
  };
}
