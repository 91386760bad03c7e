import { TriangleAlert } from "lucide-react";

import type { Batch, CaptureView } from "../api/generated";
import { RowCheck } from "../components/RowList";
import { kindLabel } from "../format/item";
import { useFormats } from "../format/locale";
import { counted } from "../format/words";
import { contentsOf } from "../imports/formats";
import { shownCards } from "../review/cards";

interface Props {
  capture: CaptureView;
  onToggle?: () => void;
}

export function InboxRow({ capture, onToggle }: Props) {
  const formats = useFormats();
  const { draft } = capture;
  const wakes = draft.snoozed_until;
  // It leads the line, whose end may be cut off.
  const doubt = draft.awaiting_clarification
    ? counted(draft.questions.length, "question")
    : draft.state === "INCOMPLETE" && "In doubt";
  return (
    <>
      <div className="row-line">
        <span className="clipped" dir="auto">
          {capture.text.slice(0, 200)}
        </span>
        {onToggle && <RowCheck onToggle={onToggle} />}
      </div>
      <div className="row-line quiet">
        <span className="clipped">
          {doubt && <span className="doubt">{doubt} · </span>}
          {summary(capture)}
          {capture.author && ` · ${capture.author}`}
          {capture.rival && " · 2 readings"}
        </span>
        {draft.flags.length > 0 && <TriangleAlert className="flagged" role="img" aria-label="Flagged" />}
        <span>{wakes ? `Until ${formats.brief(wakes)}` : formats.brief(capture.written_at)}</span>
      </div>
    </>
  );
}

export function BatchRow({ batch }: { batch: Batch }) {
  return (
    <>
      <div className="row-line">
        <span className="clipped">{batch.name}</span>
      </div>
      <div className="row-line quiet">
        <span className="clipped">{contentsOf(batch)}</span>
        <span>{useFormats().brief(batch.written_at)}</span>
      </div>
    </>
  );
}

/** What a capture suggests or, once accepted, what it made. */
export function summary({ status, draft }: CaptureView): string {
  const [first, ...others] = shownCards(draft).filter(({ decision }) => decision === status);
  if (!first) return status === "pending" ? "To file by hand" : "";
  if (others.length === 0) return [kindLabel(first), first.thread].filter(Boolean).join(" · ");
  return counted(others.length + 1, status === "accepted" ? "record" : "suggestion");
}
