import { Repeat } from "lucide-react";
import type { CSSProperties } from "react";

import { reveal } from "../components/controls";
import { type Formats, useFormats } from "../format/locale";
import { placeOf, useShell } from "../shell/context";
import { EntryLabel } from "./EntryLabel";
import { dragEntry } from "./dragging";
import { type Entry, lastDay } from "./entries";
import { type Plan, isMovable } from "./usePlan";

interface Props {
  entry: Entry;
  plan: Plan;
  style: CSSProperties;
  look: "bar" | "short" | "tall";
  /** Whether its end is in view, to be dragged. */
  endsHere: boolean;
}

/** `Friday, 3:00 PM to 4:00 PM`. */
export function timesInWords(
  { date, time, end_date: endDate, end_time: endTime }: Entry["times"],
  formats: Formats,
): string {
  return [formats.when(date, time), formats.when(endDate, endTime)].filter(Boolean).join(" to ");
}

export function EntryButton({ entry, plan, style, look, endsHere }: Props) {
  const { go } = useShell();
  const formats = useFormats();
  const { record, times, key } = entry;
  const isChosen = key === plan.chosen;
  const status =
    record?.status === "open" && formats.isPast(lastDay(times)) ? "overdue" : (record?.status ?? "event");
  const hours = [times.time, times.end_time]
    .flatMap((time) => (time ? formats.briefTime(time) : []))
    .join("–");
  return (
    <button
      type="button"
      className="week-entry"
      ref={isChosen && !plan.pending ? reveal : undefined}
      style={style}
      title={[entry.title, timesInWords(times, formats), entry.detail].filter(Boolean).join("\n")}
      aria-pressed={isChosen}
      data-look={look}
      data-status={status}
      data-moving={key === plan.pending?.key || undefined}
      onPointerDown={(press) => isMovable(entry) && dragEntry(press, entry, plan)}
      onClick={() => plan.choose(key)}
      onDoubleClick={() => record && go(placeOf(record))}
    >
      <span className="line">
        <EntryLabel entry={entry} hasTime={look === "bar"} />
        {record?.rrule && <Repeat role="img" aria-label="Repeats" />}
      </span>{" "}
      {look !== "bar" && <span className="entry-time">{hours}</span>}
      {endsHere && isMovable(entry) && (
        <span
          className="handle"
          role="presentation"
          onPointerDown={(press) => dragEntry(press, entry, plan, true)}
        />
      )}
    </button>
  );
}
