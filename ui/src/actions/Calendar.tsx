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
import type { RecordView } from "../api/generated";
import { Button, Problem, reveal } from "../components/controls";
import { useFormats } from "../format/locale";
import { capitalised, firstLine } from "../format/words";
import { useKeys } from "../keys/useKeys";
import { placeOf, useShell } from "../shell/context";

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
  const { data: booked = [], error } = useRead("calendar", { from, to }, { keep: true });
  const on = (date: CalendarDate) =>
    booked
      .filter(({ days }) => days.includes(date.toString()))
      .map(({ record, time }) => ({ ...record, time: time ?? undefined }));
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

  const time = ({ time: wall }: RecordView) => wall && <span className="quiet">{formats.time(wall)}</span>;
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
              {(date) => <Day date={date} records={on(date)} />}
            </CalendarGrid>
          </Month>
        </I18nProvider>
        <aside className="dock agenda" aria-label="The chosen day">
          <section>
            <h2 className="eyebrow">{formats.fullDay(chosen)}</h2>
            {on(day).length === 0 && <p className="quiet">Nothing on this day. N adds something.</p>}
            <ul className="record-links">
              {on(day).map((record) => (
                <li key={record.id}>
                  <button type="button" data-status={record.status} onClick={() => go(placeOf(record))}>
                    <span className="clipped">{capitalised(firstLine(record.title))}</span>
                    {time(record)}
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

function Day({ date, records }: { date: CalendarDate; records: RecordView[] }) {
  const isPast = useFormats().isPast(date.toString());
  const shown = records.slice(0, records.length > IN_A_DAY ? IN_A_DAY - 1 : IN_A_DAY);
  const titles = shown.map(({ title }) => capitalised(firstLine(title)));
  const more = shown.length < records.length && `${records.length - shown.length} more`;
  const words = [date.day, ...titles, more].filter(Boolean).join(", ");
  return (
    <CalendarCell
      date={date}
      data-day={date.toString()}
      render={(cell) => <div {...cell} aria-label={`${words}, ${cell["aria-label"]}`} />}
    >
      <span className="number">{date.day}</span>
      {shown.map(({ id, status }, at) => (
        <span
          key={id}
          className="entry clipped"
          data-status={status === "open" && isPast ? "overdue" : status}
        >
          {` ${titles[at]}`}
        </span>
      ))}
      {more && <span className="more">{` ${more}`}</span>}
    </CalendarCell>
  );
}
