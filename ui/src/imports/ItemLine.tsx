import type { Field, ItemView } from "../api/generated";
import { KindIcon } from "../components/KindIcon";
import {
  FIELD_LABELS,
  amountOf,
  asItWouldBe,
  detailsText,
  headlineText,
  isPurchase,
  kindLabel,
} from "../format/item";
import { useFormats } from "../format/locale";
import { capitalised, firstLine, quoted } from "../format/words";
import { signedAmountOf } from "../money/signs";

/** What a later export says of a row that was imported before. */
function changeOf({ deletes, becomes, target, title, evidence }: ItemView): string | undefined {
  if (deletes) return "No longer in the file";
  if (becomes === "action") {
    const fields = Object.keys(evidence ?? {}).map((field) => FIELD_LABELS[field as Field].toLowerCase());
    return `${target === title ? "Changes" : `Was ${quoted(target ?? "")}. Changes`}: ${fields.join(", ")}`;
  }
  return becomes && target && target !== title ? `Was ${quoted(target)}` : undefined;
}

/** One imported item as a line of a table. */
export function ItemLine({ item }: { item: ItemView }) {
  const formats = useFormats();
  const hasFigure = item.deletes || isPurchase(asItWouldBe(item));
  const title = isPurchase(asItWouldBe(item))
    ? capitalised(item.title)
    : firstLine(headlineText(item, formats));
  return (
    <div className="item-line" data-kind={asItWouldBe(item).kind} data-deletes={item.deletes}>
      <span className="kind quiet">
        <KindIcon item={item} />
        {item.done ? "Done" : kindLabel(item)}
      </span>
      <span className="clipped" dir="auto">
        {title}
      </span>
      <span className="clipped quiet">
        {[changeOf(item), detailsText(item.deletes ? { ...item, amount: undefined } : item, formats)]
          .filter(Boolean)
          .join(" · ")}
      </span>
      <span className="figure">
        {hasFigure && (item.kind === "transaction" ? signedAmountOf : amountOf)(item, formats)}
      </span>
    </div>
  );
}
