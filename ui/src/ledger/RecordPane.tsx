import { useState } from "react";

import { call } from "../api/call";
import { useRead, write } from "../api/engine";
import type { RecordView } from "../api/generated";
import { MoveSheet } from "../actions/MoveSheet";
import { BillParts, ItsBill } from "../bills/BillParts";
import { Moves } from "../components/Moves";
import { Pane } from "../components/Pane";
import { Button } from "../components/controls";
import { RecordDock } from "../dock/Dock";
import { isExpense, isPartPaid } from "../format/item";
import { StepsPart } from "../lists/StepsPart";
import { Assist } from "../models/Assist";
import { repaymentOf } from "../money/repayment";
import { useShell } from "../shell/context";
import { IS_PHONE } from "../shell/device";
import { TabLink } from "../tab/TabLink";
import { AddSheet } from "./AddByHand";
import { RecordHead } from "./RecordHead";
import { LinkedPart } from "./RecordLinks";
import { WhyHere } from "./WhyHere";
import { useRecordActions } from "./useRecordActions";

/** An action, a note or a record of money: its fields, and why it is here. */
export function RecordPane({ record }: { record: RecordView }) {
  const { report, complain } = useShell();
  const { toggleDone, handOff, remove } = useRecordActions(record);
  const [open, setOpen] = useState<"form" | "day" | "split" | "divide" | "repay">();
  const close = () => setOpen(undefined);
  const isAction = record.kind === "action";
  const isToDo = isAction && !record.done;
  const isEditing = open === "form" || open === "split" || open === "divide";
  const isPaidOn = isPartPaid(record);
  const { data: repayments = [] } = useRead("repayments", { debt: record.id }, { enabled: isPaidOn });
  const isOwed = record.kind === "obligation" && record.status === "open";
  const moves = [
    { label: "Delete", key: "#", run: remove },
    isToDo && !record.rrule && !IS_PHONE && { label: "Hand off", key: "o", run: handOff },
    isToDo &&
      record.rrule !== undefined && {
        label: "Skip",
        key: "s",
        run: () => report(write("skip", { id: record.id })),
      },
    isToDo && { label: "Move", key: "h", run: () => setOpen("day") },
    isExpense(record) && { label: "Split", key: "s", run: () => setOpen("split") },
    isExpense(record) && { label: "Divide", key: "d", run: () => setOpen("divide") },
    { label: "Edit", key: "enter", run: () => setOpen("form") },
    isAction && { label: record.done ? "Reopen" : "Done", key: "d", run: toggleDone, isMain: isToDo },
    isOwed && {
      label: record.thing ? "Returned" : "Repay",
      key: "r",
      run: () => setOpen("repay"),
      isMain: true,
    },
  ];
  return (
    <Pane
      label="Record"
      bar={<Moves moves={moves} />}
      dock={<RecordDock record={record} placement="beside" />}
    >
      <RecordHead
        record={record}
        onEdited={isEditing && close}
        isSplitting={open === "split"}
        isDividing={open === "divide"}
      />
      {(record.shares || record.my_share_unknown) && !isEditing && <BillParts bill={record} />}
      {record.bill && <ItsBill id={record.bill} />}
      {record.amount && !isAction && record.thread && !isEditing && <TabLink thread={record.thread} />}
      {isAction && !isEditing && <StepsPart record={record} />}
      {isToDo && !isEditing && !IS_PHONE && <Assist record={record} />}
      {isToDo && !isEditing && IS_PHONE && record.date && (
        <div className="to-calendar">
          <Button onClick={() => void call("add_to_calendar", { id: record.id }).catch(complain)}>
            Add to calendar
          </Button>
          <p className="quiet">
            QiLife cannot ring on a phone. Your calendar can, and gets this with its alarm.
          </p>
        </div>
      )}
      {isPaidOn && <LinkedPart title="Repayments" records={repayments} look="dated" />}
      <RecordDock record={record} placement="inline" />
      <WhyHere id={record.id} />
      {open === "day" && <MoveSheet records={[record]} onClose={close} />}
      {open === "repay" && (
        <AddSheet title="Record a repayment" blank={repaymentOf(record)} onClose={close} />
      )}
    </Pane>
  );
}
