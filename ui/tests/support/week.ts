import type { Home } from "./home";
import { ZONE } from "./environment";

/** A day of the week that `weeks` from now starts on Sunday. */
export function dayOfWeek(weekday: number, weeks = 1): string {
  const today = new Date(new Date().toLocaleDateString("sv", { timeZone: ZONE }));
  today.setUTCDate(today.getUTCDate() - today.getUTCDay() + 7 * weeks + weekday);
  return today.toISOString().slice(0, 10);
}

export async function addAction(home: Home, title: string, ...fields: string[]): Promise<string> {
  return (await home.json<{ id: string }>("add", "action", `title=${title}`, ...fields)).id;
}

/** A calendar file with one event for each `[title, day, start, end]`. */
export function calendarOf(name: string, events: string[][]): string {
  const entries = events.flatMap(([title = "", day = "", start, end]) => [
    "BEGIN:VEVENT",
    `UID:${title}`,
    `SUMMARY:${title}`,
    `DTSTART:${day.replaceAll("-", "")}T${start}00`,
    `DTEND:${day.replaceAll("-", "")}T${end}00`,
    "END:VEVENT",
  ]);
  return ["BEGIN:VCALENDAR", "VERSION:2.0", `X-WR-CALNAME:${name}`, ...entries, "END:VCALENDAR", ""].join(
    "\r\n",
  );
}

/** Fills next week. */
export async function planAWeek(home: Home) {
  const on = (weekday: number) => `date=${dayOfWeek(weekday)}`;
  await addAction(home, "swim", on(1), "time=08:00", "end_time=09:00", "rrule=FREQ=WEEKLY;BYDAY=MO,WE");
  await addAction(home, "dentist", on(2), "time=10:30", "end_time=11:30", "priority=high");
  await addAction(home, "ring the letting agent", on(2), "time=11:00", "labels=phone");
  await addAction(home, "lunch with Ana", on(3), "time=12:30", "end_time=14:00");
  await addAction(home, "pay the window cleaner", on(1), "amount=25");
  await addAction(home, "Lisbon", on(4), `end_date=${dayOfWeek(6)}`);
  await addAction(home, "renew the passport", "priority=medium");
  await addAction(home, "book the boiler service", "labels=phone");
  const school = calendarOf("School", [["Parents’ evening", dayOfWeek(3), "1530", "1700"]]);
  await home.json("calendars", "add", home.writeFile("school.ics", school));
}
