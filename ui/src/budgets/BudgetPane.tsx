import { useState } from "react";

import { useRead } from "../api/engine";
import type { BudgetView, RecordView } from "../api/generated";
import { Moves } from "../components/Moves";
import { Pane, Part } from "../components/Pane";
import { useFormats } from "../format/locale";
import { AddSheet } from "../ledger/AddByHand";
import { RecordHead } from "../ledger/RecordHead";
import { WhyHere } from "../ledger/WhyHere";
import { useRecordActions } from "../ledger/useRecordActions";
import { isZero } from "../money/sum";
import { Counted } from "../reports/Counted";
import { WithoutRate } from "../reports/WithoutRate";
import { monthOf } from "../reports/period";
import { Meter } from "./Meter";
import { isOver, leftWords } from "./standing";

interface Props {
  budget: BudgetView;
  month: string;
}

/** Its end leaves room for the engine's sums with months. */
const ALL_TIME = { from: "0002-01-01", to: "9998-12-31" };

/** One budget in one month: its fields, what is left, and the records that counted. */
export function BudgetPane(props: Props) {
  const { data: record } = useRead("show_record", { id: props.budget.id });
  return record && <Opened {...props} record={record} />;
}

function Opened({ budget, month, record }: Props & { record: RecordView }) {
  const formats = useFormats();
  const { remove } = useRecordActions(record);
  const [open, setOpen] = useState<"form" | "limit">();
  const close = () => setOpen(undefined);
  const { category, currency, carries } = budget;
  const money = (amount: string) => formats.money(amount, currency);
  const moves = [
    { label: "Delete", key: "#", run: remove },
    category !== null && { label: "New limit from this month", key: "l", run: () => setOpen("limit") },
    { label: "Edit", key: "enter", run: () => setOpen("form") },
  ];
  return (
    <Pane label="Budget" bar={<Moves moves={moves} />}>
      <RecordHead record={record} onEdited={open === "form" && close} />
      <Part title={category === null ? "In all" : formats.month(month)}>
        <p className="balance budget-left" data-over={isOver(budget) || undefined}>
          {leftWords(budget, formats)}
        </p>
        <Meter budget={budget} />
        <p className="quiet">
          You have spent {money(budget.spent)} of {money(budget.limit)}
          {!isZero(budget.carried) && `, plus ${money(budget.carried)} carried over`}.
          {!isZero(budget.to_come) && ` Another ${money(budget.to_come)} is still to come.`}
        </p>
        <WithoutRate amounts={budget.without_rate} />
      </Part>
      <WhatCounted budget={budget} month={month} />
      <WhyHere id={record.id} />
      {open === "limit" && category !== null && (
        <AddSheet
          title={`New limit from ${formats.month(month)}`}
          blank={{ kind: "budget", category, amount: budget.limit, currency, carries, date: month }}
          onClose={close}
        />
      )}
    </Pane>
  );
}

function WhatCounted({ budget: { category, thread }, month }: Props) {
  const { data: categories } = useRead("categories", {});
  const isGroup = categories?.some(({ group }) => group?.toLowerCase() === category?.toLowerCase());
  const days = thread === null ? monthOf(month) : { ...ALL_TIME, within: thread };
  const { data: rows } = useRead(
    "breakdown_records",
    {
      of: { ...days, by: isGroup ? "group" : "category", kind: "spending" },
      name: category ?? undefined,
      year_before: false,
    },
    { enabled: categories !== undefined, keep: true },
  );
  return rows && rows.length > 0 && <Counted title="What counted" rows={rows} isConverted />;
}
