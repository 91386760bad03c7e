import type { BalanceView } from "../api/generated";
import { type Formats, useFormats } from "../format/locale";

export function balanceWords({ amount, currency }: BalanceView, formats: Formats): string {
  return `${amount.startsWith("-") ? "You owe" : "Owes you"} ${formats.money(amount.replace("-", ""), currency)}`;
}

/** One person's balances: a line for each currency, never added together. */
export function Balances({ balances }: { balances: BalanceView[] }) {
  const formats = useFormats();
  if (balances.length === 0) return <p className="balance">No money owed</p>;
  return balances.map((balance) => (
    <p className="balance" key={balance.currency}>
      {balanceWords(balance, formats)}
    </p>
  ));
}
