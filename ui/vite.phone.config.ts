// The phone's page. `scripts/build-phone` builds the engine for it first.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import react from "@vitejs/plugin-react";
import { type Plugin, defineConfig } from "vite";

const here = (path: string) => join(import.meta.dirname, path);
const sha256 = (content: string | Buffer) => createHash("sha256").update(content).digest();

// They are not copied here, since a computer serves them from its own program.
const hash = sha256(readFileSync(here("../crates/interpret/model/weights.data")));
const WEIGHTS = { path: `assets/weights-${hash.toString("hex", 0, 8)}.bin`, sha256: hash.toString("base64") };

/** Tells the service worker which files to keep. */
const listFiles: Plugin = {
  name: "list-files",
  enforce: "post",
  generateBundle(_, bundle) {
    const [worker, html] = [bundle["sw.js"], bundle["index.html"]];
    if (worker?.type !== "chunk" || html?.type !== "asset")
      throw new Error("The page or its service worker is missing.");
    const files = [
      ...Object.keys(bundle).filter((name) => name.startsWith("assets/")),
      WEIGHTS.path,
      "icon.png",
    ];
    const page = `page-${sha256(String(html.source)).toString("hex", 0, 8)}`;
    worker.code = `const BUILD = ${JSON.stringify({ page, files })};\n${worker.code}`;
  },
};

export default defineConfig({
  root: here("phone"),
  base: "./",
  plugins: [react(), listFiles],
  define: { WEIGHTS: JSON.stringify(WEIGHTS) },
  worker: { format: "es" },
  build: {
    outDir: here("dist-phone"),
    emptyOutDir: true,
    target: ["safari16.4", "chrome111"],
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1024,
    rolldownOptions: {
      input: { page: here("phone/index.html"), sw: here("phone/sw.ts") },
      output: { entryFileNames: ({ name }) => (name === "sw" ? "sw.js" : "assets/[name]-[hash].js") },
    },
  },
});
