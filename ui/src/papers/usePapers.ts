import { useRead } from "../api/engine";
import type { Attachment, CaptureView, CardView, PaperView } from "../api/generated";
import { isDocument } from "../files/documents";
import { shownCards } from "../review/cards";

export interface Paper extends PaperView {
  /** Its place among the capture's files. */
  at: number;
  file: Attachment;
  /** The card that was drafted from it, where that is clear. */
  card: CardView | undefined;
}

const UNREAD: PaperView = { total: null, marks: [], lines: [] };

/** A capture's PDFs and pictures, each with what was read on it. */
export function usePapers({ id, text, attachments, draft }: CaptureView): Paper[] {
  const { data = [] } = useRead("papers", { capture: id }, { enabled: attachments.some(({ read }) => read) });
  const cards = shownCards(draft);
  const isWordless = text === attachments.map(({ name }) => name).join("\n");
  const withMoney = cards.filter((card) => card.amount !== undefined);
  function cardOf({ total }: PaperView, at: number): CardView | undefined {
    // With no words, each file gives one card.
    if (isWordless && cards.length === attachments.length) return cards[at];
    const same = withMoney.filter((card) => card.amount === total?.amount);
    const likely = attachments.length === 1 ? [same, withMoney, cards] : [same];
    return likely.find(({ length }) => length === 1)?.[0];
  }
  return attachments
    .map((file, at) => ({ ...(data[at] ?? UNREAD), at, file, card: cardOf(data[at] ?? UNREAD, at) }))
    .filter(({ file }) => isDocument(file.name));
}
