import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { call } from "../api/call";
import { Button, Problem } from "../components/controls";
import { useFormats } from "../format/locale";
import { useShell } from "../shell/context";
import { LinkSheet } from "../sync/LinkSheet";
import { syncWords, useSync } from "../sync/useSync";
import { CodeForm, OWN_STORE } from "./CodeForm";
import { syncSoon } from "./engine/client";
import { worksOffline } from "./offline";
import { useSignal } from "./signal";

/** How sync stands, and how safe this phone's copy is. */
export function PhoneSync() {
  const { say, complain } = useShell();
  const formats = useFormats();
  const { data: status } = useSync();
  const { data: isKept } = useQuery({
    queryKey: ["persisted"],
    queryFn: () => navigator.storage.persisted(),
  });
  const isWhole = useSignal(worksOffline);
  const [isUnlocking, setUnlocking] = useState(false);
  if (!status) return null;

  const isRevoked = status.state === "locked" && status.address === OWN_STORE;
  const problem = isRevoked
    ? "This phone is no longer paired. What it has not sent is kept, and goes once you pair it again."
    : status.problem;
  return (
    <section>
      <h2 className="eyebrow">Sync</h2>
      <p>
        {syncWords(status)}
        {status.last_success && <span className="quiet"> · last {formats.moment(status.last_success)}</span>}
      </p>
      {problem &&
        (status.state === "offline" ? <p className="quiet">{problem}</p> : <Problem>{problem}</Problem>)}
      {status.notices.map((notice) => (
        <p className="doubt" key={notice}>
          {notice}
        </p>
      ))}
      {isRevoked ? (
        <CodeForm how="unlock" onLinked={syncSoon} />
      ) : status.state === "locked" ? (
        <Button onClick={() => setUnlocking(true)}>Unlock</Button>
      ) : (
        <Button onClick={() => void call("sync", {}).then(() => say({ text: "Synced." }), complain)}>
          Sync now
        </Button>
      )}
      <p className="quiet">
        {isWhole ? "QiLife opens here with no network." : "QiLife is not yet ready to open with no network."}
      </p>
      {isKept === false && (
        <p className="quiet">
          The browser may clear this copy when space is short, and what was not sent would be lost. Installing
          the app prevents that.
        </p>
      )}
      {isUnlocking && (
        <LinkSheet
          how="unlock"
          address={status.address ?? ""}
          onLinked={syncSoon}
          onClose={() => setUnlocking(false)}
        />
      )}
    </section>
  );
}
