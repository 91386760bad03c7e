import "./dock.css";

import { useRead } from "../api/engine";
import type { Background, CaptureView, FlagView, RecordView, Surroundings } from "../api/generated";
import { FlagNote } from "../flags/FlagNote";
import { useFlags } from "../flags/useFlags";
import { useFormats } from "../format/locale";
import { firstLine, listed } from "../format/words";
import { RecordLinks } from "../ledger/RecordLinks";
import { Balances } from "../money/Balances";
import { shownCards } from "../review/cards";
import { placeOf, useShell } from "../shell/context";

/** Both are drawn, and the window's width decides which one shows. */
type Placement = "beside" | "inline";

const FEW = 4;

export function DraftDock({
  capture: { id, draft },
  placement,
}: {
  capture: CaptureView;
  placement: Placement;
}) {
  const { data: around } = useRead("context", { capture: id });
  const complete = shownCards(draft).filter((card) => card.complete);
  const strangers = [...new Set(complete.flatMap((card) => card.new_names))];
  const remark =
    strangers.length > 0
      ? `${listed(strangers)} ${strangers.length > 1 ? "are" : "is"} new to your ledger.`
      : undefined;
  return <Dock around={around} flags={draft.flags} placement={placement} remark={remark} />;
}

export function RecordDock({ record: { id }, placement }: { record: RecordView; placement: Placement }) {
  const { data: around } = useRead("context", { record: id });
  const all = (useFlags().data ?? []).flatMap((flag) => flag.loops ?? [flag]);
  const flags = all.filter((flag) => !flag.capture && flag.records.some((record) => record.id === id));
  return <Dock around={around} flags={flags} beside={id} placement={placement} />;
}

interface Props {
  around: Surroundings | undefined;
  flags: FlagView[];
  beside?: string;
  placement: Placement;
  /** Said when there is nothing else to show. */
  remark?: string | undefined;
}

/** The Context Dock: flags, and what the ledger already holds around a draft or a record. */
function Dock({ around, flags, beside, placement, remark }: Props) {
  const { go } = useShell();
  const formats = useFormats();
  const { subjects = [], related = [], captures = [] } = around ?? {};
  const isEmpty = [flags, subjects, related, captures].every(({ length }) => length === 0);
  if (placement === "inline" && isEmpty) return null;

  const Region = placement === "beside" ? "aside" : "div";
  return (
    <Region className={`dock ${placement}`} aria-label={placement === "beside" ? "Context" : undefined}>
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
      {isEmpty && around && (
        <section>
          <h2 className="eyebrow">Context</h2>
          <p className="quiet">
            {remark ?? "Balances, related records and earlier captures show here when there are any."}
          </p>
        </section>
      )}
    </Region>
  );
}

function Subject({ background: { subject, debts, actions } }: { background: Background }) {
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
