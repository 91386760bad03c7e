import { TriangleAlert } from "lucide-react";
import { useState } from "react";

import { write } from "../api/engine";
import type { CaptureView, Typed } from "../api/generated";
import { KindIcon } from "../components/KindIcon";
import { Moves } from "../components/Moves";
import { Sheet } from "../components/Sheet";
import { Button } from "../components/controls";
import { BulkForm } from "../form/BulkForm";
import { detailsText, headlineText, isPurchase, kindLabel } from "../format/item";
import { useFormats } from "../format/locale";
import { counted } from "../format/words";
import { useKeys } from "../keys/useKeys";
import { isReady, pendingCards } from "../review/cards";
import { useShell } from "../shell/context";
import { SnoozeSheet } from "./SnoozeSheet";
import type { Decisions } from "./useDecisions";

interface Props {
  captures: CaptureView[];
  decisions: Decisions;
  onDone: () => void;
}

/** Several captures at once, each still beside what was made of it. */
export function BulkReview({ captures, decisions, onDone }: Props) {
  const { say } = useShell();
  const [sheet, setSheet] = useState<"edit" | "snooze">();
  const ready = captures.filter(({ draft }) => isReady(draft)).length;
  const close = () => setSheet(undefined);

  function accept() {
    decisions.acceptReady(captures);
    onDone();
  }
  function reject() {
    decisions.reject(captures);
    onDone();
  }
  async function edit(fields: Typed[]) {
    const { step } = await write("bulk_edit", { ids: captures.map(({ draft }) => draft.id), fields });
    say({ text: step, then: "undo" });
    close();
  }
  const moves = [
    { label: "Reject", key: "3", run: reject },
    { label: "Snooze", key: "h", run: () => setSheet("snooze") },
    { label: "Edit", key: "enter", run: () => setSheet("edit") },
    { label: `Accept ${ready}`, key: "a", run: accept, isMain: true, isDisabled: ready === 0 },
  ];
  useKeys({ 1: accept, "#": reject });

  return (
    <section className="review" aria-label="Selected captures">
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, and holds nothing else to focus */}
      <div className="review-scroll" tabIndex={0}>
        <div className="bulk">
          <h2 className="eyebrow">You wrote</h2>
          <h2 className="eyebrow">Suggested</h2>
          {captures.map((capture) => (
            <BulkLine key={capture.id} capture={capture} />
          ))}
        </div>
      </div>
      <div className="review-bar">
        <p>
          {captures.length} selected.{" "}
          <Button look="link" hint="Esc" onClick={onDone}>
            Clear
          </Button>
        </p>
        <Moves moves={moves} />
      </div>
      {sheet === "snooze" && <SnoozeSheet captures={captures} decisions={decisions} onClose={close} />}
      {sheet === "edit" && (
        <Sheet label="Edit the selected captures" onClose={close}>
          <header>
            <h2>Edit {counted(captures.length, "capture")}</h2>
          </header>
          <BulkForm
            fields={["thread", "bucket", "category", "date", "priority"]}
            items={captures.flatMap(({ draft }) => pendingCards(draft))}
            onSave={edit}
            onCancel={close}
          />
        </Sheet>
      )}
    </section>
  );
}

function BulkLine({ capture: { text, draft } }: { capture: CaptureView }) {
  const formats = useFormats();
  return (
    <div className="bulk-line">
      <p className="words" dir="auto">
        {text}
      </p>
      <div className="card suggested">
        {pendingCards(draft).map((card) => (
          <p key={card.key}>
            <KindIcon item={card} />
            <span>
              <strong>{headlineText(card, formats)}</strong>{" "}
              <span className="quiet">
                {[isPurchase(card) && kindLabel(card), detailsText(card, formats)]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </span>
          </p>
        ))}
        {draft.flags.length > 0 && (
          <p className="flagged">
            <TriangleAlert aria-hidden /> Has a flag, so Accept will skip it.
          </p>
        )}
        {draft.state !== "COMPLETE" && <p className="doubt">In doubt, so Accept will skip it.</p>}
      </div>
    </div>
  );
}
