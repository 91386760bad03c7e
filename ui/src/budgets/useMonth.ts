import { useState } from "react";

import { useRead } from "../api/engine";
import { useKept } from "../components/useKept";
import { addMonths, useFormats } from "../format/locale";
import { useShell } from "../shell/context";

export const KEPT_MONTH = "budgets month";

/** The month on show, and its budgets. Arriving at a budget that does not hold in it moves to that budget's first month. */
export function useMonth() {
  const { place, arrivals } = useShell();
  const now = addMonths(useFormats().today(), 0);
  const [month = now, setMonth] = useKept<string>(KEPT_MONTH);
  const { data, error } = useRead("budgets", { month }, { keep: true });
  const { data: wanted } = useRead(
    "show_record",
    { id: place.id ?? "" },
    { enabled: place.id !== undefined },
  );
  const [handled, setHandled] = useState<number>();
  if (handled !== arrivals && data && (wanted || !place.id)) {
    setHandled(arrivals);
    if (wanted?.date && !data.some(({ id }) => id === wanted.id)) setMonth(wanted.date);
  }
  return { month, setMonth, isThisMonth: month === now, data, error };
}
