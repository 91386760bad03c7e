import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../..");
const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");

const BUILT = process.env.QILIFE_BUILT ?? join(TARGET, "debug");

export const QILIFE = join(BUILT, "qilife");
export const BRIDGE = join(BUILT, "examples/bridge");
export const SCRATCH = join(TARGET, "tmp");
export const BUILT_PAGE = join(SCRATCH, "page");

export const LOCALE = "en-US";
export const ZONE = "America/Chicago";

/** Only ever waited out by a failing test. */
export const WAIT_MS = 30_000;

/** The headless shell comes first, because the whole browser builds its own toolbars for every test. */
const CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

export function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = CHROMIUMS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM to its program.");
  return found;
}
