import { useState } from "react";

import { write } from "../api/engine";
import type { PlannedView, Tab } from "../api/generated";
import { Button, reveal } from "../components/controls";
import { useFormats } from "../format/locale";
import { OWNER, partyName, partyWord } from "../format/parties";
import { useKeys } from "../keys/useKeys";
import { useShell } from "../shell/context";

/** The payments that leave everyone square. R records the chosen one, and the next takes its place. */
export function Plan({ payments, tab }: { payments: PlannedView[]; tab: Tab }) {
  const formats = useFormats();
  const { report } = useShell();
  const [wanted, setWanted] = useState<number>();
  const within = (index: number) => Math.max(0, Math.min(index, payments.length - 1));
  const at = within(wanted ?? 0);
  const chosen = payments[at];

  const pay = ({ from, to, amount, currency }: PlannedView) =>
    report(write("pay_in_tab", { tab, from, to, seen: { amount, currency } }));
  useKeys(
    chosen
      ? {
          r: () => pay(chosen),
          "shift+j": () => setWanted(within(at + 1)),
          "shift+k": () => setWanted(within(at - 1)),
        }
      : {},
  );
  if (!chosen) return null;
  return (
    <ul className="plan" aria-label="The plan">
      {payments.map((payment) => {
        const { from, to, amount, currency } = payment;
        const words = `${partyName(from)} ${from === OWNER ? "pay" : "pays"} ${partyWord(to)}`;
        const money = formats.money(amount, currency);
        const isChosen = payment === chosen;
        return (
          <li
            key={JSON.stringify([from, to, currency])}
            aria-current={isChosen}
            ref={isChosen && wanted !== undefined ? reveal : undefined}
          >
            <span>{words}</span>
            <span className="figure">{money}</span>
            <Button
              look="link"
              hint={isChosen ? "R" : undefined}
              title={`${words} ${money}`}
              onClick={() => pay(payment)}
            >
              Record
            </Button>
          </li>
        );
      })}
    </ul>
  );
}
