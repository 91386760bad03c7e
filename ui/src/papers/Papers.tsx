import type { CaptureView, CardView, MarkView, Typed } from "../api/generated";
import { Attachments } from "../files/Attachments";
import { isDocument } from "../files/documents";
import { useFormats } from "../format/locale";
import { PaperPicture } from "./PaperPicture";
import { usePapers } from "./usePapers";

interface Props {
  capture: CaptureView;
  onAmend: (card: CardView, fields: Typed[]) => void;
}

/** A capture's files. A click on a receipt's number, day or name puts that on its card. */
export function Papers({ capture, onAmend }: Props) {
  const formats = useFormats();
  const papers = usePapers(capture);

  function fields(card: CardView, { field, values: [value = ""], currency }: MarkView): Typed[] {
    if (field === "title") return [{ field, value }];
    const expense: Typed[] = [
      { field: "kind", value: "transaction" },
      { field: "direction", value: "out" },
    ];
    // The owner may have chosen another currency than the paper's.
    const typed = field === "date" ? value : `${formats.typedAmount(value)} ${card.currency ?? currency}`;
    return [...(card.kind === "note" && field === "amount" ? expense : []), { field, value: typed }];
  }
  return (
    <>
      {papers.map(({ at, file, marks, card }) => (
        <PaperPicture
          key={at}
          {...{ file, marks, card }}
          onUse={
            capture.status === "pending" && card?.decision === "pending"
              ? (mark) => onAmend(card, fields(card, mark))
              : undefined
          }
        />
      ))}
      <Attachments files={capture.attachments.filter(({ name }) => !isDocument(name))} />
    </>
  );
}
