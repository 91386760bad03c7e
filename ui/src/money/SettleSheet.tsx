import { ArrowLeftRight, Eraser, HandCoins, PieChart } from "lucide-react";
import { useRef, useState } from "react";

import { write } from "../api/engine";
import type { Background, Field, Settlement } from "../api/generated";
import { toFailure } from "../api/tauri";
import { type Pick, Picker } from "../components/Picker";
import { Sheet } from "../components/Sheet";
import { Problem } from "../components/controls";
import { headlineText } from "../format/item";
import { useFormats } from "../format/locale";
import { useShell } from "../shell/context";

/** The ways to close what is open with one person, a currency at a time. */
export function SettleSheet({
  account: { subject, debts },
  onClose,
}: {
  account: Background;
  onClose: () => void;
}) {
  const { report, say } = useShell();
  const formats = useFormats();
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<string>();
  const isPaying = useRef(false);
  const name = subject.title;
  const settle = (currency: string, how: Settlement) => () => {
    onClose();
    report(write("settle", { person: subject.id, currency, how }));
  };

  const paying = (subject.balances ?? []).flatMap(({ amount: balance, currency }): Pick[] => {
    const [isMine, amount] = [balance.startsWith("-"), balance.replace("-", "")];
    const [money, paid] = [formats.money(amount, currency), isMine ? `You paid ${name}` : `${name} paid you`];
    return [
      {
        id: `paid ${currency}`,
        icon: <HandCoins aria-hidden />,
        label: `${paid} ${money}`,
        detail: "Settles up",
        run: settle(currency, "paid"),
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

  // A figure typed here is what was paid, never a filter that could leave the whole balance first.
  const payingTyped = (subject.balances ?? []).map(({ amount: balance, currency }): Pick => {
    const isMine = balance.startsWith("-");
    const typed = {
      kind: "repayment",
      title: "Repayment",
      direction: isMine ? "out" : "in",
      people: name,
      amount: text,
      currency,
    };
    const isBare = /^[\d.,\s]+$/.test(text);
    const fields = Object.entries(typed)
      .filter(([field]) => field !== "currency" || isBare)
      .map(([field, value]) => ({ field: field as Field, value }));
    const pay = () => {
      if (isPaying.current) return;
      isPaying.current = true;
      write("create", { fields }).then(
        (record) => {
          onClose();
          say({ text: headlineText(record, formats), then: "undo" });
        },
        (error: unknown) => {
          isPaying.current = false;
          setProblem(toFailure(error).message);
        },
      );
    };
    return {
      id: `typed ${currency}`,
      icon: <PieChart aria-hidden />,
      label: `${isMine ? `You paid ${name}` : `${name} paid you`} ${text.trim()}${isBare ? ` ${currency}` : ""}`,
      detail: `of ${formats.money(balance.replace("-", ""), currency)}`,
      run: pay,
    };
  });

  const picks = /\d/.test(text)
    ? payingTyped
    : [...paying, ...netting].filter(({ label }) => label.toLowerCase().includes(text.trim().toLowerCase()));
  return (
    <Sheet label="Settle up" onClose={onClose}>
      <Picker
        label="Settle up"
        placeholder={`Settle up with ${name}, or type what was paid`}
        text={text}
        onText={(typed) => {
          setText(typed);
          setProblem(undefined);
        }}
        picks={picks}
      >
        {problem && <Problem>{problem}</Problem>}
        {picks.length === 0 && <p className="quiet">Type what was paid in figures, such as 10 or €12.50.</p>}
      </Picker>
    </Sheet>
  );
}
