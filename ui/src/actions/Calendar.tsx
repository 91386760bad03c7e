import { type CalendarDate, endOfMonth, parseDate, startOfMonth } from "@internationalized/date";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useMemo } from "react";
import {
  Button as StepButton,
  Calendar as Month,
  CalendarCell,
  CalendarGrid,
  Heading,
  I18nProvider,
} from "react-aria-components";

import { useRead } from "../api/engine";
import { Button, Problem, reveal } from "../components/controls";
import { useFormats } from "../format/locale";
import { useKeys } from "../keys/useKeys";
import { placeOf, useShell } from "../shell/context";
import { EntryLabel } from "../week/EntryLabel";
import { type Entry, entriesOf, lastDay } from "../week/entries";

const IN_A_DAY = 3;

/** A month of actions, with each repeat on every day that it will come round. */
export function Calendar({ chosen, onChoose }: { chosen: string; onChoose: (day: string) => void }) {
  const { overview, go } = useShell();
  const formats = useFormats();
  const today = parseDate(formats.today());
  const day = useMemo(() => parseDate(chosen), [chosen]);
  const setDay = (date: CalendarDate) => onChoose(date.toString());
  const [from, to] = [
    startOfMonth(day).subtract({ days: 6 }).toString(),
    endOfMonth(day).add({ days: 6 }).toString(),
  ];
  const { data, error } = useRead("calendar", { from, to }, { keep: true });
  const entries = useMemo(() => entriesOf(data), [data]);
  // Of a repeat that comes round several times a day, only the first.
  const on = (date: CalendarDate) =>
    entries
      .filter(({ times }) => times.date <= date.toString() && date.toString() <= lastDay(times))
      .filter(({ record }, at, all) => !record || all.findIndex((other) => other.record === record) === at);
  useEffect(() => reveal(document.querySelector(`.calendar [data-day="${chosen}"]`)), [chosen]);
  const by = (days: number) => () => setDay(day.add({ days }));
  useKeys({
    j: by(1),
    k: by(-1),
    arrowright: by(1),
    arrowleft: by(-1),
    arrowdown: by(7),
    arrowup: by(-7),
    pagedown: () => setDay(day.add({ months: 1 })),
    pageup: () => setDay(day.subtract({ months: 1 })),
    t: () => setDay(today),
  });

  const time = ({ times }: Entry) =>
    times.time && times.date === chosen && <span className="quiet">{formats.time(times.time)}</span>;
  return (
    <>
      {error && <Problem>{error.message}</Problem>}
      <div className="calendar">
        <I18nProvider locale={overview.locale}>
          <Month aria-label="Actions" value={day} onChange={setDay} focusedValue={day} onFocusChange={setDay}>
            <div className="stepper">
              <StepButton slot="previous" className="icon-button">
                <ChevronLeft aria-hidden />
              </StepButton>
              <Heading />
              <StepButton slot="next" className="icon-button">
                <ChevronRight aria-hidden />
              </StepButton>
              <Button look="link" hint="T" onClick={() => setDay(today)}>
                Today
              </Button>
            </div>
            <CalendarGrid weekdayStyle="short">
              {(date) => <Day date={date} entries={on(date)} />}
            </CalendarGrid>
          </Month>
        </I18nProvider>
        <aside className="dock agenda" aria-label="The chosen day">
          <section>
            <h2 className="eyebrow">{formats.fullDay(chosen)}</h2>
            {on(day).length === 0 && <p className="quiet">Nothing on this day. N adds something.</p>}
            <ul className="record-links">
              {on(day).map((entry) => (
                <li key={entry.key}>
                  <button
                    type="button"
                    disabled={!entry.record}
                    data-status={entry.record?.status}
                    onClick={() => entry.record && go(placeOf(entry.record))}
                  >
                    <span className="clipped">{entry.title}</span>
                    {time(entry)}
                  </button>
                </li>
              ))}
            </ul>
          </section>
        </aside>
      </div>
    </>
  );
}

function Day({ date, entries }: { date: CalendarDate; entries: Entry[] }) {
  const formats = useFormats();
  const shown = entries.slice(0, entries.length > IN_A_DAY ? IN_A_DAY - 1 : IN_A_DAY);
  const more = shown.length < entries.length && `${entries.length - shown.length} more`;
  const said = ({ title, times: { date: first, time } }: Entry) =>
    time && first === date.toString() ? `${formats.briefTime(time)} ${title}` : title;
  const words = [date.day, ...shown.map(said), more].filter(Boolean).join(", ");
  return (
    <CalendarCell
      date={date}
      data-day={date.toString()}
      render={(cell) => <div {...cell} aria-label={`${words}, ${cell["aria-label"]}`} />}
    >
      <span className="number">{date.day}</span>
      {shown.map((entry) => {
        const status = entry.record?.status ?? "event";
        return (
          <span
            key={entry.key}
            className="entry"
            data-status={status === "open" && formats.isPast(lastDay(entry.times)) ? "overdue" : status}
          >
            {" "}
            <EntryLabel entry={entry} hasTime={entry.times.date === date.toString()} />
          </span>
        );
      })}
      {more && (
        <span className="more">
          <span>{` ${more}`}</span>
        </span>
      )}
    </CalendarCell>
  );
}
