import "./money.css";

import { Banknote, HandCoins } from "lucide-react";

import { useRead } from "../api/engine";
import type { RecordView } from "../api/generated";
import { usePages } from "../api/usePages";
import { Empty } from "../components/Empty";
import { useTab } from "../components/Tabs";
import { useFormats } from "../format/locale";
import { listed } from "../format/words";
import { Ledger } from "../ledger/Ledger";
import { Spending } from "./Spending";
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

export function MoneyView() {
  const Shown = { balances: Accounts, activity: Activity, spending: Spending }[useTab(TABS)];
  return <Shown />;
}

function side({ job, balances = [], things = [] }: RecordView): (typeof SIDES)[number] {
  const signs = new Set(balances.map(({ amount }) => amount.startsWith("-")));
  if (job) return "Set aside for jobs";
  if (signs.size === 2) return "Both ways";
  if (signs.size === 1) return signs.has(true) ? "You owe" : "Owes you";
  return things.length > 0 ? "Things" : "Debts that cancel out";
}

function Accounts() {
  const formats = useFormats();
  const { data, error } = useRead("accounts", {});
  const balances = (data ?? []).flatMap((record) => record.balances ?? []);
  const totals = [false, true].flatMap((isMine) => {
    const byCurrency = Map.groupBy(
      balances.filter(({ amount }) => amount.startsWith("-") === isMine),
      ({ currency }) => currency,
    );
    const sums = [...byCurrency].map(([currency, own]) =>
      formats.money(sumOf(own.map(({ amount }) => amount.replace("-", ""))), currency),
    );
    return sums.length > 0 ? `${isMine ? "You owe" : "You are owed"} ${listed(sums)}` : [];
  });
  return (
    <Ledger
      title="Money"
      tabs={TABS}
      filters={
        totals.length > 0 && (
          <p className="quiet">
            {totals.join(" · ")}
            {balances.some(({ disputed }) => disputed) && " · with a disputed amount"}
          </p>
        )
      }
      pages={{ rows: data?.toSorted((a, b) => SIDES.indexOf(side(a)) - SIDES.indexOf(side(b))), error }}
      section={side}
      blank={{ kind: "obligation", direction: "owed_to_me" }}
      empty={
        <Empty
          icon={HandCoins}
          title="You are square with everyone"
          examples={[["paid 90 for dinner, split with Ana and Raj", "An expense, and a debt for each share"]]}
        >
          Who owes whom, what is lent, and money set aside for jobs show here.
        </Empty>
      }
    />
  );
}

function Activity() {
  const formats = useFormats();
  const dayOf = (record: RecordView) => (record.kind === "obligation" ? record.incurred : record.date);
  return (
    <Ledger
      title="Money"
      tabs={TABS}
      pages={usePages("activity", {})}
      section={(record) => formats.day(dayOf(record) ?? formats.dayOf(record.created_at))}
      knownDay={dayOf}
      blank={{ kind: "transaction", direction: "out" }}
      empty={
        <Empty
          icon={Banknote}
          title="No money yet"
          examples={[["groceries 42.10", "An expense, with its category"]]}
        >
          Every expense, income, debt and repayment is listed here, newest first.
        </Empty>
      }
    />
  );
}
