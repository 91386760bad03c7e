import "./papers.css";

import { useState } from "react";

import type { CaptureView, CardView } from "../api/generated";
import { Button } from "../components/controls";
import { ByItemSheet } from "./ByItemSheet";
import { usePapers } from "./usePapers";

/** Offered on the card of a receipt that has lines. */
export function ByItem({ capture, card }: { capture: CaptureView; card: CardView }) {
  const paper = usePapers(capture).find((own) => own.card?.key === card.key && own.lines.length > 0);
  const [isOpen, setOpen] = useState(false);
  const isPurchase = card.kind === "bill" || (card.kind === "transaction" && card.direction === "out");
  if (!paper || !isPurchase || card.nature || !card.amount) return null;
  return (
    <p>
      <Button look="link" onClick={() => setOpen(true)}>
        Split by item
      </Button>
      {isOpen && (
        <ByItemSheet draft={capture.draft.id} card={card} paper={paper} onClose={() => setOpen(false)} />
      )}
    </p>
  );
}
