// The only file that knows of Tauri.

import { Channel, invoke } from "@tauri-apps/api/core";
import { getCurrentWebview } from "@tauri-apps/api/webview";
import { getCurrentWindow } from "@tauri-apps/api/window";

import type { Commands, Failure, Upload } from "./generated";

export type Name = keyof Commands;
export type Request<N extends Name> = Commands[N]["request"];
export type Reply<N extends Name> = Commands[N]["reply"];

/** Runs one of the engine's commands. It rejects with a `Failure`. */
export async function call<N extends Name>(name: N, request: Request<N>): Promise<Reply<N>> {
  try {
    return await invoke<Reply<N>>("run", { name, request });
  } catch (error) {
    throw toFailure(error);
  }
}

export function watchVault(onChange: () => unknown): Promise<void> {
  return invoke("watch", { changes: new Channel(onChange) });
}

export type Drag =
  { is: "over" | "gone" } | { is: "dropped"; file: Upload } | { is: "refused"; failure: Failure };

export function watchDrags(onDrag: (drag: Drag) => void): Promise<void> {
  return invoke("watch_drags", { drags: new Channel(onDrag) });
}

export function toFailure(error: unknown): Failure {
  const isFailure = typeof error === "object" && error !== null && "code" in error && "message" in error;
  return isFailure
    ? (error as Failure)
    : { code: "invalid_input", message: error instanceof Error ? error.message : String(error) };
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
