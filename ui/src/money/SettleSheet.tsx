import { ArrowLeftRight, Coins, Eraser, HandCoins, PieChart } from "lucide-react";
import { useState } from "react";

import { call, toFailure } from "../api/call";
import { useRead, write } from "../api/engine";
import type { Field, PaymentPreview, Settlement, SubjectView } from "../api/generated";
import { type Pick, Picker } from "../components/Picker";
import { Sheet } from "../components/Sheet";
import { Problem } from "../components/controls";
import { headlineText } from "../format/item";
import { type Formats, useFormats } from "../format/locale";
import { useShell } from "../shell/context";
import { OnePaymentSheet } from "./OnePaymentSheet";
import { isNegative, unsigned } from "./signs";

/** The ways to close what is open with one person. */
export function SettleSheet({
  account: { subject, debts },
  onClose,
}: {
  account: SubjectView;
  onClose: () => void;
}) {
  const { report, say } = useShell();
  const formats = useFormats();
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<string>();
  const [isPaying, setPaying] = useState(false);
  const name = subject.title;
  const settle = (currency: string, how: Settlement) => () => {
    onClose();
    report(write("settle", { person: subject.id, currency, how }));
  };

  const paying = (subject.balances ?? []).flatMap(({ amount: balance, currency }): Pick[] => {
    const [isMine, amount] = [isNegative(balance), unsigned(balance)];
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

  const [isAcross, setAcross] = useState(false);
  const { data: overview } = useRead("overview", {});
  const owed = (subject.balances ?? []).map(({ currency }) => currency);
  const currencies = [...new Set([...(overview ? [overview.currency] : []), ...owed])];
  const across: Pick = {
    id: "across",
    icon: <Coins aria-hidden />,
    label: owed.length > 1 ? "Settle all with one payment…" : `Settle in ${currencies[0]}…`,
    detail: "At an exchange rate",
    run: () => setAcross(true),
  };

  // A figure typed here is what was paid, never a filter that could leave the whole balance first.
  const isFigure = /\d/.test(text);
  const { data: payable, error } = useRead(
    "try_payment",
    { person: subject.id, amount: text },
    { enabled: isFigure },
  );
  function pay(chosen: Promise<PaymentPreview | undefined>) {
    if (isPaying) return;
    setPaying(true);
    chosen
      .then(async (payment) => {
        if (!payment) return;
        const record = await write("create", { fields: repaymentFields(name, payment, formats) });
        onClose();
        say({ text: headlineText(record, formats), then: "undo" });
      })
      .catch((failure: unknown) => setProblem(toFailure(failure).message))
      .finally(() => setPaying(false));
  }
  const payingTyped = payable?.map((payment): Pick => {
    const { amount, currency } = payment.balance;
    return {
      id: `typed ${currency}`,
      icon: <PieChart aria-hidden />,
      label: `${isNegative(amount) ? `You paid ${name}` : `${name} paid you`} ${formats.money(payment.paid.amount, currency)}`,
      detail: `of ${formats.money(unsigned(amount), currency)}`,
      run: () => pay(Promise.resolve(payment)),
    };
  });
  // Enter can come before the figure has been read.
  const unread = {
    id: "typed",
    icon: <PieChart aria-hidden />,
    label: text,
    run: () => pay(call("try_payment", { person: subject.id, amount: text }).then(([first]) => first)),
  };

  const picks = isFigure
    ? error
      ? []
      : (payingTyped ?? [unread])
    : [...paying, ...netting, ...(currencies.length > 1 ? [across] : [])].filter(({ label }) =>
        label.toLowerCase().includes(text.trim().toLowerCase()),
      );
  if (isAcross) return <OnePaymentSheet person={subject} currencies={currencies} onClose={onClose} />;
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
        {problem && !error && <Problem>{problem}</Problem>}
        {isFigure && error && <Problem>{error.message}</Problem>}
        {picks.length === 0 && !isFigure && (
          <p className="quiet">Type what was paid in figures, such as 10 or €12.50.</p>
        )}
      </Picker>
    </Sheet>
  );
}

function repaymentFields(name: string, { paid, balance }: PaymentPreview, formats: Formats) {
  const typed = {
    kind: "repayment",
    title: "Repayment",
    direction: isNegative(balance.amount) ? "out" : "in",
    people: name,
    amount: `${formats.typedAmount(paid.amount)} ${paid.currency}`,
  };
  return Object.entries(typed).map(([field, value]) => ({ field: field as Field, value }));
}
