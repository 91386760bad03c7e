import "./dock.css";

import { useRead } from "../api/engine";
import type { CaptureView, ContextView, FlagView, RecordView, SubjectView } from "../api/generated";
import { FlagNote } from "../flags/FlagNote";
import { useFlags } from "../flags/useFlags";
import { useFormats } from "../format/locale";
import { firstLine } from "../format/words";
import { RecordLinks } from "../ledger/RecordLinks";
import { Balances } from "../money/Balances";
import { placeOf, useShell } from "../shell/context";
import { DockFrame, type Placement } from "./DockFrame";

const FEW = 4;
/** A review has two columns, and a record has one. */
const NEEDS = { review: 570, record: 380 };

export function DraftDock({
  capture: { id, draft },
  placement,
}: {
  capture: CaptureView;
  placement: Placement;
}) {
  const { data: around } = useRead("context", { capture: id });
  return <Dock around={around} flags={draft.flags} placement={placement} paneNeeds={NEEDS.review} />;
}

export function RecordDock({ record: { id }, placement }: { record: RecordView; placement: Placement }) {
  const { data: around } = useRead("context", { record: id });
  const all = (useFlags().data ?? []).flatMap((flag) => flag.loops ?? [flag]);
  const flags = all.filter((flag) => !flag.capture && flag.records.some((record) => record.id === id));
  return <Dock around={around} flags={flags} beside={id} placement={placement} paneNeeds={NEEDS.record} />;
}

interface Props {
  around: ContextView | undefined;
  flags: FlagView[];
  beside?: string;
  placement: Placement;
  paneNeeds: number;
}

/** The Context Dock: flags, and what the ledger already holds around a draft or a record. */
function Dock({ around, flags, beside, placement, paneNeeds }: Props) {
  const { go } = useShell();
  const formats = useFormats();
  const { subjects = [], related = [], captures = [] } = around ?? {};
  const isEmpty = [flags, subjects, related, captures].every(({ length }) => length === 0);
  return (
    <DockFrame placement={placement} paneNeeds={paneNeeds} isEmpty={isEmpty && !around ? undefined : isEmpty}>
      {flags.length > 0 && (
        <section>
          <h2 className="eyebrow">AI Flags</h2>
          {flags.map((flag) => (
            <FlagNote key={flag.id} flag={flag} beside={beside} />
          ))}
        </section>
      )}
      {subjects.map((background) => (
        <Subject key={background.subject.id} background={background} />
      ))}
      {related.length > 0 && (
        <section>
          <h2 className="eyebrow">Related</h2>
          <RecordLinks records={related} />
        </section>
      )}
      {captures.length > 0 && (
        <section>
          <h2 className="eyebrow">Earlier captures</h2>
          <ul className="record-links">
            {captures.map(({ id, text, written_at }) => (
              <li key={id}>
                <button type="button" title={firstLine(text)} onClick={() => go({ view: "timeline", id })}>
                  <span className="clipped">{firstLine(text)}</span>
                  <span className="quiet">{formats.brief(written_at)}</span>
                </button>
              </li>
            ))}
          </ul>
        </section>
      )}
    </DockFrame>
  );
}

function Subject({ background: { subject, debts, actions } }: { background: SubjectView }) {
  const { go } = useShell();
  const isPerson = subject.kind === "person";
  return (
    <section>
      <h2>
        <button type="button" className="eyebrow" onClick={() => go(placeOf(subject))}>
          {isPerson ? subject.title : `Thread · ${subject.title}`}
        </button>
      </h2>
      {isPerson && <Balances person={subject} />}
      <div>
        <RecordLinks records={debts.slice(0, FEW)} look={isPerson ? "owed" : "brief"} />
        {debts.length > 0 && actions.length > 0 && <h3 className="quiet">Open actions</h3>}
        <RecordLinks records={actions.slice(0, FEW)} />
        {!isPerson && debts.length + actions.length === 0 && (
          <p className="quiet">Nothing else is open in it.</p>
        )}
      </div>
    </section>
  );
}
