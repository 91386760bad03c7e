import type { ItemView } from "../api/generated";
import { KindIcon } from "../components/KindIcon";
import { amountOf, detailsText, headlineText, kindLabel } from "../format/item";
import { useFormats } from "../format/locale";
import { capitalised, firstLine } from "../format/words";

/** One imported item as a line of a table. */
export function ItemLine({ item }: { item: ItemView }) {
  const formats = useFormats();
  const title =
    item.kind === "transaction" ? capitalised(item.title) : firstLine(headlineText(item, formats));
  const amount = amountOf(item, formats);
  const sign = item.kind === "transaction" && item.direction === "in" ? "+" : "";
  return (
    <div className="item-line">
      <span className="kind quiet">
        <KindIcon item={item} />
        {item.done ? "Done" : kindLabel(item)}
      </span>
      <span className="clipped" dir="auto">
        {title}
      </span>
      <span className="clipped quiet">{detailsText(item, formats)}</span>
      <span className="figure">{item.kind === "transaction" && amount && sign + amount}</span>
    </div>
  );
}
