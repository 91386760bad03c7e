import { existsSync } from "node:fs";
import { join } from "node:path";

import { build } from "vite";

import { BRIDGE, BUILT_PAGE, QILIFE, ROOT } from "./environment";

/** Builds the page as it is shipped. A new `ui/dist` would make Cargo link the window again, so it goes elsewhere. */
export default async function buildPage() {
  if (![QILIFE, BRIDGE].every(existsSync)) {
    throw new Error("The engine is not built. Run `cargo build --bin qilife --example bridge`.");
  }
  await build({ root: join(ROOT, "ui"), logLevel: "warn", build: { outDir: BUILT_PAGE, emptyOutDir: true } });
}
