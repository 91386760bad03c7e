import "./calendars.css";

import { useRead } from "../api/engine";
import { useFormats } from "../format/locale";
import { entriesOf } from "../week/entries";
import { CalendarProblems } from "./CalendarProblems";

/** The events of the subscribed calendars, which can only be looked at. */
export function TodaysEvents() {
  const formats = useFormats();
  const today = formats.today();
  const hasCalendars = Boolean(useRead("subscriptions", {}).data?.length);
  const { data } = useRead("calendar", { from: today, to: today }, { enabled: hasCalendars });
  const events = hasCalendars ? entriesOf(data).filter(({ record }) => !record) : [];
  return (
    <>
      <CalendarProblems />
      {events.length > 0 && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, and holds nothing else to focus
        <ul className="todays-events" aria-label="Events of your calendars" tabIndex={0}>
          {events.map(({ key, title, detail, times: { date, time } }) => (
            <li key={key}>
              <span className="figure quiet">{time && date === today ? formats.time(time) : "All day"}</span>
              <span className="clipped" dir="auto">
                {title}
              </span>
              <span className="clipped quiet">{detail}</span>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
