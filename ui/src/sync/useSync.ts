import { useQuery } from "@tanstack/react-query";
import {
  CircleAlert,
  CloudCheck,
  CloudOff,
  CloudUpload,
  KeyRound,
  type LucideIcon,
  RefreshCw,
} from "lucide-react";

import { readOf } from "../api/engine";
import type { Failure, SyncState, SyncStatus } from "../api/generated";
import { counted } from "../format/words";

export const SYNC_ICONS: Record<SyncState, LucideIcon> = {
  off: CloudOff,
  synced: CloudCheck,
  pending: CloudUpload,
  receiving: RefreshCw,
  sending: RefreshCw,
  offline: CloudOff,
  locked: KeyRound,
  failed: CircleAlert,
};

/** A sync that finds nothing tells no view, so the page that shows its time asks again by itself. */
export function useSync(refetchInterval?: number) {
  return useQuery<SyncStatus, Failure>({ ...readOf("show_sync", {}), refetchInterval });
}

export function syncWords({ state, pending, percent }: SyncStatus): string {
  const waiting = pending > 0 ? ` · ${counted(pending, "change")} to send` : "";
  return {
    off: "Sync is off",
    synced: "Synced",
    pending: pending > 0 ? `${counted(pending, "change")} to send` : "Syncing",
    receiving: `Receiving · ${percent}%`,
    sending: `Sending · ${percent}%`,
    offline: `Offline${waiting}`,
    locked: `Sync is locked${waiting}`,
    failed: `Sync failed${waiting}`,
  }[state];
}
