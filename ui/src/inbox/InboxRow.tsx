import { Check, TriangleAlert } from "lucide-react";

import type { CaptureView } from "../api/generated";
import { kindLabel } from "../format/item";
import { useFormats } from "../format/locale";
import { counted } from "../format/words";
import { pendingCards } from "../review/cards";

interface Props {
  capture: CaptureView;
  checked: boolean;
  onToggle: () => void;
}

export function InboxRow({ capture, checked, onToggle }: Props) {
  const formats = useFormats();
  const { draft, status } = capture;
  const wakes = draft.snoozed_until;
  return (
    <>
      <div className="row-line">
        <span className="clipped" dir="auto">
          {capture.text.slice(0, 200)}
        </span>
        {status === "pending" && (
          <span className="row-check" role="presentation" title="Select (X)" onClick={onToggle}>
            {checked && <Check aria-hidden />}
          </span>
        )}
      </div>
      <div className="row-line quiet">
        <span className="clipped">
          {summary(capture)}
          {!draft.awaiting_clarification && draft.state === "INCOMPLETE" && status === "pending" && (
            <span className="doubt"> · in doubt</span>
          )}
          {draft.awaiting_clarification && (
            <span className="doubt"> · {counted(draft.questions.length, "question")}</span>
          )}
        </span>
        {draft.flags.length > 0 && <TriangleAlert className="flagged" role="img" aria-label="Flagged" />}
        <span>
          {wakes && status === "pending"
            ? `Until ${formats.brief(wakes)}`
            : formats.brief(capture.written_at)}
        </span>
      </div>
    </>
  );
}

function summary({ status, draft }: CaptureView): string {
  if (status !== "pending") return status === "accepted" ? "Accepted" : "Rejected";
  const [first, ...others] = pendingCards(draft);
  if (!first) return "To file by hand";
  if (others.length === 0) return [kindLabel(first), first.thread].filter(Boolean).join(" · ");
  const isSharedBill = first.kind === "transaction" && others.every((card) => card.nature === "share");
  return isSharedBill
    ? `Expense · ${counted(others.length, "debt")}`
    : counted(others.length + 1, "suggestion");
}
