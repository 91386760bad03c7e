import { useRead } from "../api/engine";
import type { RecordView } from "../api/generated";
import { Part } from "../components/Pane";
import { LinkedPart } from "../ledger/RecordLinks";
import { BillTable } from "./BillTable";

/** For a bill's page: its payers and shares, and how each of the owner's debts from it stands. */
export function BillParts({ bill }: { bill: RecordView }) {
  const { data: debts = [] } = useRead("shares", { bill: bill.id }, { enabled: bill.kind === "bill" });
  return (
    <>
      <Part title="Payers and shares">
        <BillTable item={bill} />
      </Part>
      <LinkedPart title="Debts from it" records={debts} look="shares" />
    </>
  );
}

/** For a share's page. */
export function ItsBill({ id }: { id: string }) {
  const { data: bill } = useRead("show_record", { id });
  return <LinkedPart title="Its bill" records={bill ? [bill] : []} />;
}
