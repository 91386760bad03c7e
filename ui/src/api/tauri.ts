// The only file that knows of Tauri.

import { Channel, invoke } from "@tauri-apps/api/core";
import { getCurrentWebview } from "@tauri-apps/api/webview";
import { getCurrentWindow } from "@tauri-apps/api/window";

import type { Failure, Upload } from "./generated";

export function runInShell(name: string, request: unknown): Promise<unknown> {
  return invoke("run", { name, request });
}

export function watchVault(onChange: () => unknown): Promise<void> {
  return invoke("watch", { changes: new Channel(onChange) });
}

export type Drag =
  { is: "over" | "gone" } | { is: "dropped"; file: Upload } | { is: "refused"; failure: Failure };

export function watchDrags(onDrag: (drag: Drag) => void): Promise<void> {
  return invoke("watch_drags", { drags: new Channel(onDrag) });
}

export interface Desktop {
  shortcut_problem: string | null;
  starts_at_login: boolean;
}

/** Puts the shortcut that is set in force, and says how it and starting at login stand. */
export function desktop(startAtLogin?: boolean): Promise<Desktop> {
  return invoke("desktop", { startAtLogin });
}

export function closeWindow(): Promise<void> {
  return getCurrentWindow().close();
}

export function setZoom(factor: number): Promise<void> {
  return getCurrentWebview().setZoom(factor);
}

/** Null when the dialog is cancelled. */
export function chooseFolder(): Promise<string | null> {
  return invoke("plugin:dialog|open", { options: { directory: true } });
}

/** A backup or an export. Null when the dialog is cancelled. */
export function chooseBackup(): Promise<string | null> {
  const filters = [{ name: "Backups and exports", extensions: ["db", "json"] }];
  return invoke("plugin:dialog|open", { options: { title: "Restore from a file", filters } });
}
