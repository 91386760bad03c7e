import { Banknote } from "lucide-react";

import type { RecordView } from "../api/generated";
import { usePages } from "../api/usePages";
import { Empty } from "../components/Empty";
import { useFormats } from "../format/locale";
import { Ledger } from "../ledger/Ledger";
import { TABS } from "./tabs";

/** The list of expenses, income, debts and repayments. */
export function Activity() {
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
