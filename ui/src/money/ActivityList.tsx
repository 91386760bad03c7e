import { Banknote } from "lucide-react";

import { usePages } from "../api/usePages";
import { Empty } from "../components/Empty";
import { Ledger } from "../ledger/Ledger";
import { TABS } from "./tabs";

/** Money's activity where there is no room for its table. */
export function ActivityList() {
  return (
    <Ledger
      title="Money"
      tabs={TABS}
      pages={usePages("find", { filter: "", within: "kind:money" })}
      blank={{ kind: "transaction", direction: "out" }}
      empty={
        <Empty
          icon={Banknote}
          title="No money yet"
          examples={[["groceries 42.10", "An expense, with its category"]]}
        >
          Every expense, income, debt and transfer is listed here, newest first.
        </Empty>
      }
    />
  );
}
