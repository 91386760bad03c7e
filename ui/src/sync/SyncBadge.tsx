import "./sync.css";

import { counted } from "../format/words";
import { useShell } from "../shell/context";
import { SYNC_ICONS, syncWords, useSync } from "./useSync";

/** In the status bar, once sync is set up. */
export function SyncBadge() {
  const { go } = useShell();
  const { data: status } = useSync();
  if (!status || status.state === "off") return null;
  const Icon = SYNC_ICONS[status.state];
  return (
    <button
      type="button"
      className="sync-badge"
      data-state={status.state}
      onClick={() => go({ view: "settings", tab: "sync" })}
    >
      <Icon aria-hidden />
      {syncWords(status)}
      {status.notices.length > 0 && ` · ${counted(status.notices.length, "notice")}`}
    </button>
  );
}
