import type { PointerEvent } from "react";

import type { Times } from "../api/generated";
import { type Point, startDrag, under } from "../components/drag";
import {
  DAY,
  STEP,
  addDays,
  daysBetween,
  lasting,
  lengthOf,
  minutesOf,
  onDay,
  startingAt,
  untilDay,
} from "./entries";
import type { Movable, Plan } from "./usePlan";

/** A day's heading or its place in the row of whole days has no minutes. */
interface Spot {
  day: string;
  minutes?: number;
}

const snapped = (minutes: number) => Math.round(minutes / STEP) * STEP;

function spotAt(at: Point): Spot | undefined {
  const cell = under(at, ".week [data-day]");
  if (!cell?.dataset.day) return undefined;
  const [day, { top, height }] = [cell.dataset.day, cell.getBoundingClientRect()];
  return cell.matches(".week-day") ? { day, minutes: ((at.y - top) / height) * DAY } : { day };
}

function moved(times: Times | undefined, grip: Spot | undefined, { day, minutes }: Spot): Times {
  const isTimed = times?.time !== undefined && lengthOf(times) !== undefined;
  if (times && !isTimed && times.end_date)
    return onDay(times, addDays(day, daysBetween(grip?.day ?? times.date, times.date)));
  if (minutes === undefined) return { date: day };
  // It is held where it was gripped, and not by its top.
  const held =
    isTimed && grip?.minutes !== undefined
      ? daysBetween(times.date, grip.day) * DAY + grip.minutes - minutesOf(times.time ?? "")
      : STEP / 2;
  const start = snapped(minutes - held);
  return startingAt(
    times ?? { date: day },
    day,
    grip && times && grip.day !== times.date ? start : Math.min(Math.max(start, 0), DAY - STEP),
  );
}

function resized(times: Times, { day, minutes }: Spot): Times {
  if (!times.time || lengthOf(times) === undefined) return untilDay(times, day);
  return minutes === undefined
    ? times
    : lasting(
        times,
        Math.max(daysBetween(times.date, day), 0) * DAY + snapped(minutes) - minutesOf(times.time),
      );
}

/** Dropping it on the list of actions with no day takes its day away. */
export function dragEntry(press: PointerEvent, entry: Movable, plan: Plan, isResizing = false) {
  press.stopPropagation();
  const grip = spotAt({ x: press.clientX, y: press.clientY });
  let to = entry.times;
  startDrag(
    press,
    {
      onMove(at) {
        const spot = spotAt(at);
        if (spot)
          to = isResizing && entry.times ? resized(entry.times, spot) : moved(entry.times, grip, spot);
        else if (!isResizing && !entry.record.rrule && under(at, ".undated")) to = undefined;
        plan.setPending({ ...entry, times: to });
      },
      onEnd(isDropped) {
        const said = (times?: Times) => [times?.date, times?.time, times?.end_date, times?.end_time].join();
        if (isDropped && said(to) !== said(entry.times)) plan.move(entry, () => to);
        else plan.setPending(undefined);
      },
    },
    document.querySelector(".week-hours"),
  );
}
