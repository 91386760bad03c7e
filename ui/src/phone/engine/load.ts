// The two large files. Whichever of this and the service worker gets one first keeps it for both.

import packedEngine from "../../../engine/engine.bin?url";
import start from "../../../engine/engine.js";

/** The build fills this in. */
declare const WEIGHTS: { path: string; integrity: string };

const AGAIN_MS = 5000;
/** This script is in `assets`. */
const SCOPE = new URL("..", location.href).href;

async function kept(url: string, integrity = ""): Promise<Response> {
  const cache = await caches.open(`files ${SCOPE}`);
  const found = await cache.match(url, { ignoreVary: true });
  if (found) return found;
  for (;;) {
    const body = await fetch(url, { integrity })
      .then((reply) => (reply.ok ? reply.blob() : undefined))
      .catch(() => undefined);
    if (body) {
      // With no room to keep it, it still serves this once.
      await cache.put(url, new Response(body)).catch(() => undefined);
      return new Response(body);
    }
    await new Promise((resolve) => setTimeout(resolve, AGAIN_MS));
  }
}

export async function loadEngine() {
  const unpacked = (await kept(packedEngine)).body?.pipeThrough(new DecompressionStream("gzip"));
  await start({
    module_or_path: new Response(unpacked, { headers: { "content-type": "application/wasm" } }),
  });
}

export async function loadWeights(): Promise<Uint8Array> {
  return new Uint8Array(await (await kept(SCOPE + WEIGHTS.path, WEIGHTS.integrity)).arrayBuffer());
}
