import "../bills/bills.css";

import type { NetView, TabView } from "../api/generated";
import { groupBy } from "../format/groupBy";
import { useFormats } from "../format/locale";
import { OTHERS, OWNER, partyName } from "../format/parties";
import { isNegative, unsigned } from "../money/signs";
import { isZero } from "../money/sum";

/** Each member's net, with a column for each currency. */
export function Nets({ tab }: { tab: TabView }) {
  const formats = useFormats();
  const all = [...tab.nets, ...tab.others];
  const currencies = [...new Set(all.map(({ currency }) => currency))].toSorted();

  function standing(net: NetView | undefined) {
    if (!net || isZero(net.amount)) return <span className="quiet">square</span>;
    const isOwing = isNegative(net.amount);
    const [owes, isOwed] = [OWNER, OTHERS].includes(net.person) ? ["owe", "are owed"] : ["owes", "is owed"];
    return (
      <span className={isOwing ? undefined : "is-owed"}>
        <span className="quiet">{isOwing ? owes : isOwed}</span>{" "}
        {formats.money(unsigned(net.amount), net.currency)}
      </span>
    );
  }
  return (
    <table className="parts nets">
      <tbody>
        {[...groupBy(all, ({ person, person_id }) => person_id ?? person)].map(([id, nets]) => (
          <tr key={id}>
            <th scope="row" dir="auto" className={id === OTHERS ? "doubt" : undefined}>
              {id === OTHERS ? "Not named yet" : partyName(nets[0]?.person ?? "")}
            </th>
            {currencies.map((code) => (
              <td className="figure" key={code}>
                {standing(nets.find(({ currency }) => currency === code))}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
