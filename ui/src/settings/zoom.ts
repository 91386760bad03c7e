import { setZoom } from "../api/tauri";
import { holdsCtrl } from "../keys/modifiers";

export const ZOOMS = ["80", "100", "125", "150", "200"] as const;
export type Zoom = (typeof ZOOMS)[number];

const KEY = "zoom";
const STEPS: Partial<Record<string, number>> = { "+": 1, "=": 1, "-": -1 };

export function savedZoom(): Zoom {
  return ZOOMS.find((zoom) => zoom === localStorage.getItem(KEY)) ?? "100";
}

export function applyZoom(zoom: Zoom) {
  localStorage.setItem(KEY, zoom);
  void setZoom(Number(zoom) / 100);
}

/** Brings back the size that was last chosen, and has Ctrl with +, − and 0 change it. */
export function startZooming() {
  if (savedZoom() !== "100") applyZoom(savedZoom());
  window.addEventListener("keydown", (event) => {
    const { key } = event;
    const next = key === "0" ? "100" : STEPS[key] && ZOOMS[ZOOMS.indexOf(savedZoom()) + STEPS[key]];
    if (holdsCtrl(event) && next) applyZoom(next);
  });
}
