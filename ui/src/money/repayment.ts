import type { RecordView } from "../api/generated";
import type { Blank } from "../ledger/AddByHand";

/** The repayment that would close an open debt. */
export function repaymentOf({
  id,
  title,
  direction,
  remaining,
  currency,
  thing,
  people,
  thread,
}: RecordView): Blank {
  const way = direction === "i_owe" ? "out" : "in";
  return {
    kind: "repayment",
    title,
    direction: way,
    amount: remaining,
    currency,
    thing,
    people,
    thread,
    target_id: id,
  };
}
