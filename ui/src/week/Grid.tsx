import { type CSSProperties, useCallback } from "react";

import { useFormats } from "../format/locale";
import { EntryButton } from "./EntryButton";
import { DAY, type Entry, clockOf, daysBetween, inLanes, lastDay, lengthOf, minutesOf } from "./entries";
import type { Plan } from "./usePlan";

interface Props {
  days: string[];
  chosenDay: string;
  onChooseDay: (day: string) => void;
  entries: Entry[];
  plan: Plan;
}

const FIRST_HOUR_SHOWN = 7.6;
/** Anything shorter is drawn this long, so that its words fit. */
const SHORTEST_DRAWN = 25;
const HOURS = Array.from({ length: 23 }, (_, at) => (at + 1) * 60);

const percent = (part: number, whole: number) => `${(100 * part) / whole}%`;
const minutes = ({ times, record }: Entry) => lengthOf(times, record?.duration);

/** The days' headings, the row of whole days, and the hours. */
export function Grid({ days, chosenDay, onChooseDay, entries, plan }: Props) {
  const formats = useFormats();
  const column = (day: string) => daysBetween(days[0] ?? day, day);
  const toMorning = useCallback(
    (hours: HTMLElement | null) => hours?.scrollTo(0, (hours.scrollHeight * FIRST_HOUR_SHOWN) / 24),
    [],
  );
  const whole = entries
    .filter((entry) => minutes(entry) === undefined)
    .map((entry) => ({
      entry,
      from: Math.max(column(entry.times.date), 0),
      to: Math.min(column(lastDay(entry.times)) + 1, days.length),
    }));
  const bars = inLanes(whole.filter(({ from, to }) => from < to));

  function timedOn(day: string) {
    const parts = entries.flatMap((entry) => {
      const [length, start] = [
        minutes(entry),
        daysBetween(day, entry.times.date) * DAY + minutesOf(entry.times.time ?? ""),
      ];
      if (length === undefined || start >= DAY || (start < 0 && start + length <= 0)) return [];
      const from = Math.max(start, 0);
      return {
        entry,
        from,
        to: Math.min(Math.max(start + length, from + SHORTEST_DRAWN), DAY),
        endsHere: start + length <= DAY,
      };
    });
    return inLanes(parts).map(({ entry, from, to, lane, lanes, endsHere }) => {
      const style: CSSProperties = {
        top: percent(from, DAY),
        height: percent(to - from, DAY),
        left: percent(lane, lanes),
        width: percent(1, lanes),
      };
      return (
        <EntryButton
          key={entry.key}
          entry={entry}
          plan={plan}
          style={style}
          look={to - from < 45 ? "short" : "tall"}
          endsHere={endsHere}
        />
      );
    });
  }

  const marks = (day: string) => ({ "data-day": day, "data-today": day === formats.today() || undefined });
  return (
    <>
      <div className="week-row week-heads">
        {days.map((day, at) => (
          <button
            type="button"
            key={day}
            {...marks(day)}
            style={{ gridColumn: at + 2 }}
            aria-pressed={day === chosenDay}
            onClick={() => onChooseDay(day)}
          >
            {formats.weekday(day)} <span className="number">{Number(day.slice(8))}</span>
          </button>
        ))}
      </div>
      <div
        className="week-row week-whole"
        role="group"
        aria-label="All day"
        style={{ "--lanes": Math.max(0, ...bars.map(({ lane }) => lane)) + 1 }}
      >
        <span className="hour">All day</span>
        {days.map((day, at) => (
          <div key={day} {...marks(day)} style={{ gridColumn: at + 2 }} />
        ))}
        {bars.map(({ entry, from, to, lane }) => (
          <EntryButton
            key={entry.key}
            entry={entry}
            plan={plan}
            style={{ gridColumn: `${from + 2} / ${to + 2}`, gridRow: lane + 1 }}
            look="bar"
            endsHere={column(lastDay(entry.times)) < days.length && days.length > 1}
          />
        ))}
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, and may hold nothing else to focus */}
      <div className="week-row week-hours" ref={toMorning} role="group" aria-label="Hours" tabIndex={0}>
        <div aria-hidden>
          {HOURS.map((hour) => (
            <span key={hour} className="hour" style={{ top: percent(hour, DAY) }}>
              {formats.briefTime(clockOf(hour))}
            </span>
          ))}
        </div>
        {days.map((day) => (
          <div
            key={day}
            className="week-day"
            {...marks(day)}
            style={{ "--now": percent(formats.minutesNow(), DAY) }}
          >
            {timedOn(day)}
          </div>
        ))}
      </div>
    </>
  );
}
