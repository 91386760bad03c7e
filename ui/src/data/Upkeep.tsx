import { useState } from "react";

import { writeApart } from "../api/engine";
import type { Backup, Rebuilt } from "../api/generated";
import { Button, Problem } from "../components/controls";
import { useShell } from "../shell/context";

const SHOWN = 10;

/** Looks for damage in the vault, and mends it. */
export function Upkeep({ newest }: { newest: Backup | undefined }) {
  const { complain } = useShell();
  const [outcome, setOutcome] = useState<Rebuilt>();
  const [isBusy, setBusy] = useState(false);
  function show(work: () => Promise<Rebuilt>) {
    if (isBusy) return;
    setBusy(true);
    void work()
      .then(setOutcome, complain)
      .finally(() => setBusy(false));
  }
  const check = async () => ({ mended: [], ...(await writeApart("check", {})) });
  return (
    <section className="upkeep">
      <h2 className="eyebrow">Damage</h2>
      {!outcome && newest?.verified === false && (
        <Problem>The last backup found damage in this vault. Check the vault to see what it is.</Problem>
      )}
      {outcome?.mended.slice(0, SHOWN).map(({ message }) => (
        <p key={message}>{message}</p>
      ))}
      {outcome?.problems.slice(0, SHOWN).map(({ message }) => (
        <Problem key={message}>{message}</Problem>
      ))}
      {outcome?.problems.length === 0 && <p className="quiet">No problems found.</p>}
      <div className="run-ways">
        <Button aria-disabled={isBusy} onClick={() => show(check)}>
          Check the vault
        </Button>
        {outcome && outcome.problems.length > 0 && (
          <Button look="primary" aria-disabled={isBusy} onClick={() => show(() => writeApart("rebuild", {}))}>
            Rebuild
          </Button>
        )}
      </div>
    </section>
  );
}
