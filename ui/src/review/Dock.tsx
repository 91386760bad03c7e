import "./dock.css";

import { TriangleAlert } from "lucide-react";

import { useRead } from "../api/engine";
import type { Background, DraftView, FlagView } from "../api/generated";
import { Button } from "../components/controls";
import { headlineText } from "../format/item";
import { useFormats } from "../format/locale";
import { listed, quoted } from "../format/words";
import { Balances } from "../ledger/Balances";
import { RecordLinks } from "../ledger/RecordLinks";
import { placeOf, useShell } from "../shell/context";
import { shownCards } from "./cards";
import type { ReviewActions } from "./useReview";

interface Props {
  draft: DraftView;
  actions: ReviewActions;
  /** Both are drawn, and the window's width decides which one shows. */
  placement: "beside" | "inline";
}

/** The Context Dock: flags, and what the ledger already holds on whoever the draft names. */
export function Dock({ draft, actions, placement }: Props) {
  const cards = shownCards(draft);
  const people = [
    ...new Set(cards.flatMap((card) => (card.doubts.includes("people") ? [] : (card.people ?? [])))),
  ];
  const threads = [...new Set(cards.flatMap((card) => card.thread ?? []))];
  const { data: backgrounds } = useRead("context", { people, threads });
  const strangers = [...new Set(cards.filter((card) => card.complete).flatMap((card) => card.new_names))];
  const isEmpty = draft.flags.length === 0 && backgrounds?.length === 0;
  if (placement === "inline" && (isEmpty || !backgrounds)) return null;

  const Region = placement === "beside" ? "aside" : "div";
  return (
    <Region className={`dock ${placement}`} aria-label={placement === "beside" ? "Context" : undefined}>
      {draft.flags.length > 0 && (
        <section>
          <h2 className="eyebrow">AI Flags</h2>
          {draft.flags.map((flag) => (
            <Duplicate key={flag.item} flag={flag} draft={draft} actions={actions} />
          ))}
        </section>
      )}
      {backgrounds?.map((background) => (
        <Subject key={background.subject.id} background={background} />
      ))}
      {isEmpty && (
        <section>
          <h2 className="eyebrow">Context</h2>
          <p className="quiet">
            {strangers.length > 0
              ? `${listed(strangers)} ${strangers.length > 1 ? "are" : "is"} new to your ledger.`
              : "Balances and open items show here when a capture names someone you know."}
          </p>
        </section>
      )}
    </Region>
  );
}

function Duplicate({ flag, draft, actions }: Omit<Props, "placement"> & { flag: FlagView }) {
  const { go } = useShell();
  const formats = useFormats();
  const [record] = flag.records;
  const card = draft.items.find(({ key }) => key === flag.item);
  if (!record || !card) return null;
  const when = formats.when(record.date, record.time);
  return (
    <div className="flag">
      <TriangleAlert className="flagged" aria-hidden />
      <div>
        <p>
          Possible duplicate: {quoted(headlineText(record, formats))} is already in your ledger
          {when && ` (${when})`}.
        </p>
        <Button look="link" onClick={() => actions.toggleLeftOut(card)}>
          Leave out
        </Button>
        <Button look="link" onClick={() => actions.acceptOne(card)}>
          Keep both
        </Button>
        <Button look="link" onClick={() => go(placeOf(record))}>
          Show
        </Button>
      </div>
    </div>
  );
}

function Subject({ background: { subject, balances, records } }: { background: Background }) {
  return (
    <section>
      <h2 className="eyebrow">{subject.title}</h2>
      {subject.kind === "person" && <Balances balances={balances} />}
      <RecordLinks records={records.slice(0, 6)} />
    </section>
  );
}
