import "./timeline.css";

import { FileDown } from "lucide-react";
import { useState } from "react";

import { toFailure } from "../api/call";
import { writeApart } from "../api/engine";
import type { PastImport } from "../api/generated";
import { Moves } from "../components/Moves";
import { Pane, Part } from "../components/Pane";
import { useFormats } from "../format/locale";
import { quoted } from "../format/words";
import { FORMATS } from "../imports/formats";
import { useShell } from "../shell/context";

const MOST_SPARED_SHOWN = 50;

/** An earlier import, and the way to take all of it back. */
export function ImportPane({ past }: { past: PastImport }) {
  const { go, say, complain, report } = useShell();
  const formats = useFormats();
  const { id, name, rows, accepted, waiting } = past;
  const [isUndoing, setUndoing] = useState(false);
  // What the last undo kept, and whether it had been told to take changed records too.
  const [kept, setKept] = useState<{ spared: string[]; wasForced: boolean }>();
  const spared = (accepted > 0 && kept?.spared) || [];

  async function undo(even_changed: boolean) {
    if (isUndoing) return;
    setUndoing(true);
    try {
      const outcome = await writeApart("undo", { id, even_changed });
      const rest = outcome.spared.length > 0 ? `, and kept ${outcome.spared.length}` : "";
      say({ text: `Returned the rows of ${quoted(name)} to the inbox${rest}.` });
      setKept({ spared: outcome.spared, wasForced: even_changed });
    } catch (error) {
      // This is how the engine says that it spared every record.
      const { code, message, reasons } = toFailure(error);
      if (code === "in_use")
        setKept({ spared: reasons?.length ? reasons : [message], wasForced: even_changed });
      else complain(error);
    }
    setUndoing(false);
  }

  const canForce = spared.length > 0 && !kept?.wasForced;
  const moves = [
    waiting > 0 && {
      label: `Reject the ${waiting} waiting`,
      key: "3",
      run: () => report(writeApart("reject_import", { id })),
    },
    waiting > 0 && { label: "Review", key: "enter", run: () => go({ view: "inbox", id }) },
    canForce && { label: "Undo the changed ones too", key: "f", run: () => undo(true) },
    !canForce &&
      (accepted > 0 || rows === 0) && { label: "Undo this import", key: "u", run: () => undo(false) },
  ];
  const facts = {
    Imported: formats.moment(past.written_at),
    Account: past.account,
    Rows: rows,
    Accepted: accepted,
    "In the inbox": waiting,
  };
  const bar = (
    <>
      {isUndoing && <p>Undoing it.</p>}
      {!isUndoing && accepted > 0 && waiting === 0 && <p>Undoing it returns its rows to the inbox.</p>}
      <Moves moves={moves} />
    </>
  );
  return (
    <Pane label="Import" bar={bar}>
      <section className="record-head">
        <p className="kind">
          <FileDown aria-hidden />
          {FORMATS[past.format]}
        </p>
        <h2 dir="auto">{name}</h2>
        <dl className="facts">
          {Object.entries(facts).map(
            ([label, value]) =>
              value !== null && (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>{value}</dd>
                </div>
              ),
          )}
        </dl>
      </section>
      {spared.length > 0 && (
        <Part title="Still in your ledger">
          <ul className="spared">
            {spared.slice(0, MOST_SPARED_SHOWN).map((sentence, index) => (
              // oxlint-disable-next-line react/no-array-index-key -- two records can have one title
              <li key={index}>{sentence}</li>
            ))}
            {spared.length > MOST_SPARED_SHOWN && <li>And {spared.length - MOST_SPARED_SHOWN} more.</li>}
          </ul>
        </Part>
      )}
    </Pane>
  );
}
