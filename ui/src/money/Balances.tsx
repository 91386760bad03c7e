import type { BalanceView, RecordView } from "../api/generated";
import { type Formats, useFormats } from "../format/locale";
import { Disputed } from "./Disputed";
import { isNegative, unsigned } from "./signs";

function sideOf({ amount }: BalanceView): string {
  return isNegative(amount) ? "You owe" : "Owes you";
}

export function balanceWords(balance: BalanceView, formats: Formats): string {
  return `${sideOf(balance)} ${formats.money(unsigned(balance.amount), balance.currency)}`;
}

/** All that is open with a person, money first. A lone balance has its figure in a column of its own. */
export function standingWords({ balances = [], things = [] }: RecordView, formats: Formats): string[] {
  const lent = things.map(
    ({ thing, direction }) => `${direction === "i_owe" ? "You have their" : "Has your"} ${thing}`,
  );
  return [
    ...balances.map((balance) => (balances.length > 1 ? balanceWords(balance, formats) : sideOf(balance))),
    ...(balances.some(({ disputed }) => disputed) ? ["disputed"] : []),
    ...lent,
  ];
}

/** One person's balances: a line for each currency, never added together. */
export function Balances({ person: { balances } }: { person: RecordView }) {
  const formats = useFormats();
  if (!balances) return <p className="quiet">No money is owed between you.</p>;
  return (
    <>
      {balances.map((balance) => (
        <p className="balance" key={balance.currency}>
          {balanceWords(balance, formats)}
        </p>
      ))}
      {balances.some(({ disputed }) => disputed) && <Disputed />}
    </>
  );
}
