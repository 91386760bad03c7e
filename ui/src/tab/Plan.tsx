import { useRef, useState } from "react";

import { write } from "../api/engine";
import type { PlannedView, Tab } from "../api/generated";
import { Button, reveal } from "../components/controls";
import { useFormats } from "../format/locale";
import { OWNER, partyName, partyWord } from "../format/parties";
import { useKeys } from "../keys/useKeys";
import { useShell } from "../shell/context";

const keyOf = ({ from, to, currency }: PlannedView) => JSON.stringify([from, to, currency]);

/** The payments that leave everyone square. R records the chosen one, and the next takes its place. */
export function Plan({ payments, tab }: { payments: PlannedView[]; tab: Tab }) {
  const formats = useFormats();
  const { report } = useShell();
  // The choice stays with its payment when others come and go above it.
  const [wanted, setWanted] = useState<{ key: string; index: number }>();
  const within = (index: number) => Math.max(0, Math.min(index, payments.length - 1));
  const followed = payments.findIndex((payment) => keyOf(payment) === wanted?.key);
  const at = followed >= 0 ? followed : within(wanted?.index ?? 0);
  const chosen = payments[at];
  function moveTo(index: number) {
    const payment = payments[index];
    if (payment) setWanted({ key: keyOf(payment), index });
  }
  if (wanted && chosen && (followed < 0 || wanted.index !== at)) moveTo(at);

  const recording = useRef(new Set<string>());
  function pay(payment: PlannedView) {
    const { from, to, amount, currency } = payment;
    const key = keyOf(payment);
    if (recording.current.has(key)) return;
    recording.current.add(key);
    const written = write("pay_in_tab", { tab, from, to, seen: { amount, currency } });
    report(written.finally(() => recording.current.delete(key)));
  }
  useKeys(
    chosen
      ? {
          r: () => pay(chosen),
          "shift+j": () => moveTo(at + 1),
          "shift+k": () => moveTo(at - 1),
        }
      : {},
  );
  if (!chosen) return null;
  return (
    <ul className="plan" aria-label="The plan">
      {payments.map((payment) => {
        const { from, to, amount, currency } = payment;
        const verb = from === OWNER ? "pay" : "pays";
        const money = formats.money(amount, currency);
        const isChosen = payment === chosen;
        return (
          <li
            key={keyOf(payment)}
            aria-current={isChosen}
            ref={isChosen && wanted !== undefined ? reveal : undefined}
          >
            <span>
              <bdi>{partyName(from)}</bdi> {verb} <bdi>{partyWord(to)}</bdi>
            </span>
            <span className="figure">{money}</span>
            <Button
              look="link"
              hint={isChosen ? "R" : undefined}
              title={`${partyName(from)} ${verb} ${partyWord(to)} ${money}`}
              // The second click of a double one would land on the payment that has moved up.
              onClick={({ detail }) => detail <= 1 && pay(payment)}
            >
              Record
            </Button>
          </li>
        );
      })}
    </ul>
  );
}
