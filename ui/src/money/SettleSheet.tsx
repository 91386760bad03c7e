import { ArrowLeftRight, Eraser, HandCoins, PieChart } from "lucide-react";
import { useState } from "react";

import { write } from "../api/engine";
import type { Background, Settlement } from "../api/generated";
import { type Pick, Picker } from "../components/Picker";
import { Sheet } from "../components/Sheet";
import { useFormats } from "../format/locale";
import { AddSheet, type Blank } from "../ledger/AddByHand";
import { useShell } from "../shell/context";

/** The ways to close what is open with one person, a currency at a time. */
export function SettleSheet({
  account: { subject, debts },
  onClose,
}: {
  account: Background;
  onClose: () => void;
}) {
  const { report } = useShell();
  const formats = useFormats();
  const [text, setText] = useState("");
  const [part, setPart] = useState<Blank>();
  const name = subject.title;
  const settle = (currency: string, how: Settlement) => () => {
    onClose();
    report(write("settle", { person: subject.id, currency, how }));
  };

  const paying = (subject.balances ?? []).flatMap(({ amount: balance, currency }): Pick[] => {
    const [isMine, amount] = [balance.startsWith("-"), balance.replace("-", "")];
    const [money, paid] = [formats.money(amount, currency), isMine ? `You paid ${name}` : `${name} paid you`];
    const blank: Blank = {
      kind: "repayment",
      title: "Part payment",
      direction: isMine ? "out" : "in",
      people: [name],
      amount,
      currency,
    };
    return [
      {
        id: `paid ${currency}`,
        icon: <HandCoins aria-hidden />,
        label: `${paid} ${money}`,
        detail: "Settles up",
        run: settle(currency, "paid"),
      },
      {
        id: `part ${currency}`,
        icon: <PieChart aria-hidden />,
        label: `${paid} another amount…`,
        detail: currency,
        run: () => setPart(blank),
      },
      {
        id: `forgive ${currency}`,
        icon: <Eraser aria-hidden />,
        label: isMine ? `${name} forgave your ${money}` : `Forgive the ${money}`,
        detail: "No money moves",
        run: settle(currency, "forgiven"),
      },
    ];
  });
  const owedIn = (way: string) =>
    new Set(debts.filter(({ direction }) => direction === way).map(({ currency }) => currency));
  const [theirs, mine] = [owedIn("owed_to_me"), owedIn("i_owe")];
  const netting = [...theirs].flatMap((currency): Pick[] =>
    currency && mine.has(currency)
      ? [
          {
            id: `net ${currency}`,
            icon: <ArrowLeftRight aria-hidden />,
            label: "Net the debts against each other",
            detail: `The balance in ${currency} stays`,
            run: settle(currency, "netted"),
          },
        ]
      : [],
  );

  if (part) return <AddSheet title="Record a repayment" blank={part} onClose={onClose} />;
  const picks = [...paying, ...netting].filter(({ label }) =>
    label.toLowerCase().includes(text.trim().toLowerCase()),
  );
  return (
    <Sheet label="Settle up" onClose={onClose}>
      <Picker
        label="Settle up"
        placeholder={`Settle up with ${name}…`}
        text={text}
        onText={setText}
        picks={picks}
      />
    </Sheet>
  );
}
