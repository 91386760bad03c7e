// The two large files, which come packed from any host. Whichever of this and the service worker gets one first keeps it for both.

import packedEngine from "../../../engine/engine.bin?url";
import start from "../../../engine/engine.js";

/** The build fills this in. */
declare const WEIGHTS: { path: string; sha256: string };

const AGAIN_MS = 5000;
/** This script is in `assets`. */
const SCOPE = new URL("..", location.href).href;

/** Nothing when it is cut short, or is not the file with that hash. */
async function unpack(reply: Response | undefined, sha256?: string) {
  const packed = await reply?.blob();
  if (!reply?.ok || !packed) return undefined;
  const bytes = await new Response(
    packed.stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  const hash =
    sha256 && btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
  return hash === sha256 ? { packed, bytes } : undefined;
}

/** It goes on trying until the file has come. */
async function load(url: string, sha256?: string): Promise<ArrayBuffer> {
  const cache = await caches.open(`files ${SCOPE}`);
  const kept = await unpack(await cache.match(url, { ignoreVary: true })).catch(() => undefined);
  if (kept) return kept.bytes;
  for (;;) {
    const fetched = await fetch(url, { cache: "no-store" })
      .then((reply) => unpack(reply, sha256))
      .catch(() => undefined);
    if (fetched) {
      // With no room to keep it, it still serves this once.
      await cache.put(url, new Response(fetched.packed)).catch(() => undefined);
      return fetched.bytes;
    }
    await new Promise((resolve) => setTimeout(resolve, AGAIN_MS));
  }
}

export async function loadEngine() {
  await start({ module_or_path: await load(packedEngine) });
}

export async function loadWeights(): Promise<Uint8Array> {
  return new Uint8Array(await load(SCOPE + WEIGHTS.path, WEIGHTS.sha256));
}
