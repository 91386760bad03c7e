import { HandCoins } from "lucide-react";

import { useRead } from "../api/engine";
import type { RecordView } from "../api/generated";
import { BudgetsLeft } from "../budgets/BudgetsLeft";
import { Empty } from "../components/Empty";
import { groupBy } from "../format/groupBy";
import { useFormats } from "../format/locale";
import { listed } from "../format/words";
import { Ledger } from "../ledger/Ledger";
import { OpenTabs } from "../tab/OpenTabs";
import { isNegative, unsigned } from "./signs";
import { sumOf } from "./sum";
import { TABS } from "./tabs";

const SIDES = [
  "Owes you",
  "You owe",
  "Both ways",
  "Things",
  "Debts that cancel out",
  "Set aside for jobs",
] as const;

function side({ job, balances = [], things = [] }: RecordView): (typeof SIDES)[number] {
  const signs = new Set(balances.map(({ amount }) => isNegative(amount)));
  if (job) return "Set aside for jobs";
  if (signs.size === 2) return "Both ways";
  if (signs.size === 1) return signs.has(true) ? "You owe" : "Owes you";
  return things.length > 0 ? "Things" : "Debts that cancel out";
}

/** Who owes whom. */
export function Debtors() {
  const formats = useFormats();
  const { data, error } = useRead("debtors", {});
  const balances = (data ?? []).flatMap((record) => record.balances ?? []);
  const { data: inAll } = useRead("total_balance", {});
  const totals = [false, true].flatMap((isMine) => {
    const byCurrency = groupBy(
      balances.filter(({ amount }) => isNegative(amount) === isMine),
      ({ currency }) => currency,
    );
    const sums = [...byCurrency].map(([currency, own]) =>
      formats.money(sumOf(own.map(({ amount }) => unsigned(amount))), currency),
    );
    const isForeign = [...byCurrency.keys()].some((currency) => currency !== inAll?.currency);
    const converted =
      inAll && isForeign
        ? ` (about ${formats.money(isMine ? inAll.i_owe : inAll.owed_to_me, inAll.currency)})`
        : "";
    return sums.length > 0 ? `${isMine ? "You owe" : "You are owed"} ${listed(sums)}${converted}` : [];
  });
  return (
    <Ledger
      title="Money"
      tabs={TABS}
      filters={
        <>
          {totals.length > 0 && (
            <p className="quiet">
              {totals.join(" · ")}
              {balances.some(({ disputed }) => disputed) && " · with a disputed amount"}
            </p>
          )}
          <BudgetsLeft />
          <OpenTabs />
        </>
      }
      pages={{ rows: data?.toSorted((a, b) => SIDES.indexOf(side(a)) - SIDES.indexOf(side(b))), error }}
      section={side}
      blank={{ kind: "obligation", direction: "owed_to_me" }}
      empty={
        <Empty
          icon={HandCoins}
          title="You are square with everyone"
          examples={[["paid 90 for dinner, split with Ana and Raj", "A bill, with a share for each of you"]]}
        >
          Who owes whom, what is lent, and money set aside for jobs show here.
        </Empty>
      }
    />
  );
}
