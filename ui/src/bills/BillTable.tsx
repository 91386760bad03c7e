import "./bills.css";

import type { ItemView } from "../api/generated";
import { useFormats } from "../format/locale";
import { OTHERS, partyName } from "../format/parties";
import { counted } from "../format/words";

/** Who paid what, and each share. It is nothing for an item that is not split. */
export function BillTable({ item }: { item: ItemView }) {
  const formats = useFormats();
  const { paid, shares, currency, paid_as = [], shared_as = [] } = item;
  if (item.my_share_unknown) {
    return (
      <p className="doubt">
        Several people paid, and the file does not give your share. It counts as spending once you edit the
        bill and give it.
      </p>
    );
  }
  if (!paid || !shares || !currency) return null;
  const isRefund = item.nature === "refund";
  const names = new Set([...shared_as, ...paid_as].map(({ name }) => name));
  const unnamed = shared_as.filter(({ name }) => name === OTHERS).length;
  // A name can be any word, such as "constructor".
  const money = (all: Record<string, string>, name: string, isUnsigned = false) =>
    Object.hasOwn(all, name) && formats.money(all[name]?.replace("-", isUnsigned ? "" : "-") ?? "", currency);
  // An exact amount would only repeat the share.
  const way = (name: string) =>
    name !== OTHERS && shared_as.find((part) => part.name === name && /^\+|[%x]$/.test(part.figure))?.figure;
  return (
    <table className="parts bill-table">
      <thead>
        <tr>
          <th scope="col">Who</th>
          <th scope="col">{isRefund ? "Got back" : "Paid"}</th>
          <th scope="col">Share</th>
        </tr>
      </thead>
      <tbody>
        {[...names].map((name) => (
          <tr key={name}>
            <th scope="row" dir="auto">
              {name === OTHERS && unnamed > 0 ? counted(unnamed, "other") : partyName(name)}
            </th>
            <td className="figure">{money(paid, name, isRefund)}</td>
            <td className="figure">
              <span className="quiet">{formats.typedAmount(way(name) || "")}</span> {money(shares, name)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
