import { useState } from "react";

import { call } from "../api/call";
import { refresh } from "../api/engine";
import type { Linking } from "../api/generated";
import { Button, Problem } from "../components/controls";
import { useFormats } from "../format/locale";
import { counted } from "../format/words";
import { useShell } from "../shell/context";
import { LinkSheet } from "./LinkSheet";
import { PassphraseSheet } from "./PassphraseSheet";
import { SYNC_ICONS, syncWords, useSync } from "./useSync";

const LOOK_AGAIN_MS = 30_000;

export function SyncPage() {
  const { say, complain } = useShell();
  const formats = useFormats();
  const { data: status, error } = useSync(LOOK_AGAIN_MS);
  const [sheet, setSheet] = useState<Linking | "passphrase">();
  const [isSyncing, setSyncing] = useState(false);
  if (!status) return error && <Problem>{error.message}</Problem>;

  const close = () => setSheet(undefined);
  // These wait on the storage, so they take no place among the writes.
  const tell = (done: Promise<string>) => void done.then((text) => say({ text }), complain).finally(refresh);
  function syncNow() {
    if (isSyncing) return;
    setSyncing(true);
    tell(
      call("sync", {})
        .then(({ sent, received }) => `Sent ${counted(sent, "change")} and received ${received}.`)
        .finally(() => setSyncing(false)),
    );
  }
  const Icon = SYNC_ICONS[status.state];
  return (
    <>
      {status.state === "off" ? (
        <section className="sync-page">
          <h2 className="eyebrow">Your other devices</h2>
          <p>
            Sync goes through storage that you already have: a folder kept by Syncthing or Dropbox, WebDAV, or
            S3. Everything is encrypted before it leaves, and every device goes on working offline.
          </p>
          <div className="run-ways">
            <Button look="primary" onClick={() => setSheet("init")}>
              Start syncing
            </Button>
            <Button onClick={() => setSheet("join")}>Join my other device</Button>
          </div>
        </section>
      ) : (
        <section className="sync-page">
          <h2 className="sync-state">
            <Icon aria-hidden /> {syncWords(status)}
          </h2>
          {status.percent !== null && <progress aria-label="Sync" max={100} value={status.percent} />}
          {status.problem &&
            (status.state === "offline" ? (
              <p className="quiet">{status.problem}</p>
            ) : (
              <Problem>{status.problem}</Problem>
            ))}
          {status.notices.map((notice) => (
            <p className="doubt" key={notice}>
              {notice}
            </p>
          ))}
          <dl className="facts">
            <div>
              <dt>Through</dt>
              <dd>{status.address}</dd>
            </div>
            <div>
              <dt>Last success</dt>
              <dd>{status.last_success ? formats.moment(status.last_success) : "Not yet"}</dd>
            </div>
          </dl>
          <div className="run-ways">
            {status.state === "locked" ? (
              <Button look="primary" onClick={() => setSheet("unlock")}>
                Unlock
              </Button>
            ) : (
              <>
                <Button onClick={syncNow}>{isSyncing ? "Syncing…" : "Sync now"}</Button>
                <Button onClick={() => setSheet("passphrase")}>New passphrase</Button>
              </>
            )}
            <Button onClick={() => tell(call("stop_sync", {}).then(({ step }) => `${step}.`))}>
              Turn off here
            </Button>
          </div>
        </section>
      )}
      {sheet === "passphrase" && <PassphraseSheet onClose={close} />}
      {sheet && sheet !== "passphrase" && (
        <LinkSheet
          how={sheet}
          address={status.address ?? ""}
          onClose={close}
          onLinked={(text) => {
            say({ text });
            if (sheet === "unlock") syncNow();
          }}
        />
      )}
    </>
  );
}
