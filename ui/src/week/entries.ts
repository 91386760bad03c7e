// What the calendar shows, and the arithmetic of moving it. Days and times are on the owner's wall clock.

import type { CalendarReply, RecordView, Times } from "../api/generated";
import { capitalised, firstLine } from "../format/words";

export const DAY = 24 * 60;
/** Times snap to this many minutes. */
export const STEP = 15;
const USUAL_LENGTH = 30;

export interface Entry {
  key: string;
  title: string;
  times: Times;
  /** Absent for a subscribed calendar's event. */
  record?: RecordView;
  /** For an event: its calendar, and where it is. */
  detail?: string;
  /** For a repeat, whether this is a time after its next. */
  isLater?: boolean;
}

export function addDays(day: string, count: number): string {
  return new Date(Date.parse(day) + count * DAY * 60_000).toISOString().slice(0, 10);
}

export function daysBetween(first: string, last: string): number {
  return Math.round((Date.parse(last) - Date.parse(first)) / (DAY * 60_000));
}

export function minutesOf(time: string): number {
  return Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
}

export function clockOf(minutes: number): string {
  return new Date(minutes * 60_000).toISOString().slice(11, 16);
}

export const keyOf = (id: string, { date, time }: Times) => `${id} ${date} ${time}`;

/** By day, and in a day what has no time first. */
export function entriesOf(reply: CalendarReply | undefined): Entry[] {
  const actions = (reply?.actions ?? []).flatMap(({ record, times: all }) =>
    all.map((times) => ({
      key: keyOf(record.id, times),
      title: capitalised(firstLine(record.title)),
      times,
      record,
      isLater: times.date !== record.date || times.time !== record.time,
    })),
  );
  const events = (reply?.events ?? []).map(({ title, place, calendar, ...times }, at) => ({
    key: keyOf(`event ${at}`, times),
    title,
    times,
    detail: [place, calendar].filter(Boolean).join(" · "),
  }));
  const order = ({ times }: Entry) => `${times.date} ${times.time ?? ""}`;
  return [...actions, ...events].toSorted((one, other) => order(one).localeCompare(order(other)));
}

/** What ends at midnight takes nothing of the day that then begins. */
export function lastDay({ date, end_date: end = date, end_time: time }: Times): string {
  return time === "00:00" && end > date ? addDays(end, -1) : end;
}

/** In minutes. Nothing for what belongs in the row of whole days. */
export function lengthOf(
  { date, time, end_date: endDate, end_time: endTime }: Times,
  estimate = USUAL_LENGTH,
): number | undefined {
  if (!time || (endDate && !endTime)) return undefined;
  const length = endTime
    ? daysBetween(date, endDate ?? date) * DAY + minutesOf(endTime) - minutesOf(time)
    : estimate;
  return length < DAY ? length : undefined;
}

function after(date: string, minutes: number): [date: string, time: string] {
  return [addDays(date, Math.floor(minutes / DAY)), clockOf(minutes)];
}

/** Begins `minutes` after the midnight of `day`, and lasts as long. */
export function startingAt(times: Times, day: string, minutes: number): Times {
  const [date, time] = after(day, minutes);
  const length = times.end_time && lengthOf(times);
  return length ? lasting({ date, time }, length) : { date, time };
}

export function lasting({ date, time = "00:00" }: Times, length: number): Times {
  const [endDate, endTime] = after(date, minutesOf(time) + Math.min(Math.max(length, STEP), DAY - STEP));
  return { date, time, end_time: endTime, ...(endDate !== date && { end_date: endDate }) };
}

/** On another day, at the same times. */
export function onDay(times: Times, date: string): Times {
  return {
    ...times,
    date,
    ...(times.end_date && { end_date: addDays(times.end_date, daysBetween(times.date, date)) }),
  };
}

/** For what is in the row of whole days. */
export function untilDay({ date, time, end_time: endTime }: Times, last: string): Times {
  const start = { date, ...(time && { time }) };
  return last > date ? { ...start, end_date: last, ...(endTime && { end_time: endTime }) } : start;
}

/** Gives each stretch the first lane that is free, and the number of lanes of those that it overlaps with. */
export function inLanes<T extends { from: number; to: number }>(
  stretches: T[],
): (T & { lane: number; lanes: number })[] {
  const placed: (T & { lane: number; lanes: number })[] = [];
  let [ends, first]: [number[], number] = [[], 0];
  for (const own of stretches.toSorted((one, other) => one.from - other.from || other.to - one.to)) {
    if (ends.every((end) => end <= own.from)) [ends, first] = [[], placed.length];
    const free = ends.findIndex((end) => end <= own.from);
    const lane = free < 0 ? ends.length : free;
    ends[lane] = own.to;
    placed.push({ ...own, lane, lanes: 0 });
    for (const other of placed.slice(first)) other.lanes = ends.length;
  }
  return placed;
}
