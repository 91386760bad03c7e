import { useState } from "react";

import { call } from "../api/call";
import { Line, StackedForm } from "../components/StackedForm";
import { useFormats } from "../format/locale";
import type { Period } from "./period";

interface Props {
  period: Period;
  onPick: (period: Period) => void;
  onClose: () => void;
}

/** Read as an expense's day is, so that `1 March` is the last one. */
async function dayOf(value: string): Promise<string> {
  const { date } = await call("try_fields", { kind: "transaction", fields: [{ field: "date", value }] });
  if (!date || !value.trim()) throw new Error("Give a first day and a last day.");
  return date;
}

function selectOnMount(input: HTMLInputElement | null) {
  input?.focus();
  input?.select();
}

export function DatesSheet({ period, onPick, onClose }: Props) {
  const formats = useFormats();
  const [first, setFirst] = useState(formats.typedDay(period.from));
  const [last, setLast] = useState(formats.typedDay(period.to));
  async function show() {
    const [from, to] = await Promise.all([dayOf(first), dayOf(last)]);
    if (to < from) throw new Error("The last day is before the first.");
    onPick({ from, to });
  }
  return (
    <StackedForm title="Choose the dates" verb="Show" onSubmit={show} onClose={onClose}>
      <Line ref={selectOnMount} label="First day" value={first} onText={setFirst} />
      <Line label="Last day" value={last} onText={setLast} />
    </StackedForm>
  );
}
