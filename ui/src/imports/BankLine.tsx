import type { Field, ItemView } from "../api/generated";
import { kindLabel } from "../format/item";
import { useFormats } from "../format/locale";
import { signedAmountOf } from "../money/signs";

interface Props {
  item: ItemView;
  /** What the bank's file says. */
  text: string | undefined;
  /** Whether the owner takes it as paying off a debt. */
  isRepayment: boolean;
  onEdit: (field: Field) => void;
}

export function BankHeadings() {
  return (
    <div className="bank-line bank-headings quiet" aria-hidden>
      <span data-cell="date">Date</span>
      <span data-cell="title">Payee</span>
      <span data-cell="category">Category</span>
      <span data-cell="nature">Counts as</span>
      <span data-cell="amount">Amount</span>
    </div>
  );
}

/** One movement of a bank's file as a line of the table. A click on a cell edits it, as the row's pencil does by key. */
export function BankLine({ item, text, isRepayment, onEdit }: Props) {
  const formats = useFormats();
  const other = item.other_account && `${item.direction === "in" ? "from" : "to"} ${item.other_account}`;
  const cell = (field: Field, words: string) => (
    <button
      type="button"
      className="clipped"
      data-cell={field}
      tabIndex={-1}
      dir="auto"
      onClick={() => onEdit(field)}
    >
      {words}
    </button>
  );
  return (
    <div className="bank-line">
      <span className="quiet" data-cell="date">
        {item.date && formats.tableDay(item.date)}
      </span>
      {cell("title", item.title)}
      {cell("category", [item.category, item.thread && `#${item.thread}`].filter(Boolean).join(" · ") || "–")}
      {cell("nature", isRepayment ? "Repayment" : [kindLabel(item), other].filter(Boolean).join(" "))}
      <span className="figure" data-cell="amount">
        {signedAmountOf(item, formats)}
      </span>
      {text && (
        <span className="clipped quiet" data-cell="text" title={text} dir="auto">
          {text}
        </span>
      )}
    </div>
  );
}
