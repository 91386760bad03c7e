import "./week.css";

import { parseDate, startOfWeek } from "@internationalized/date";
import { ChevronLeft, ChevronRight } from "lucide-react";

import { useRead } from "../api/engine";
import { usePages } from "../api/usePages";
import { CalendarProblems } from "../calendars/CalendarProblems";
import { Button, IconButton, Problem } from "../components/controls";
import { useFormats } from "../format/locale";
import { capitalised, firstLine } from "../format/words";
import { useKeys } from "../keys/useKeys";
import { useShell } from "../shell/context";
import { ChosenBar } from "./ChosenBar";
import { Grid } from "./Grid";
import { Undated } from "./Undated";
import { addDays, entriesOf } from "./entries";
import { type Movable, usePlan } from "./usePlan";

interface Props {
  isOneDay: boolean;
  chosen: string;
  onChoose: (day: string) => void;
}

const UNDATED = "is:open due:none -is:someday -is:waiting";

/** A week or a day by the hour, beside the actions that have no day. */
export function Week({ isOneDay, chosen: day, onChoose }: Props) {
  const { overview } = useShell();
  const formats = useFormats();
  const from = isOneDay ? day : startOfWeek(parseDate(day), overview.locale).toString();
  const days = Array.from({ length: isOneDay ? 1 : 7 }, (_, at) => addDays(from, at));
  const to = addDays(from, days.length - 1);
  const { data, error } = useRead("calendar", { from, to }, { keep: true });
  const { rows = [], more } = usePages("actions", { filter: UNDATED });
  const plan = usePlan(onChoose);

  const entries = entriesOf(data);
  const undated = rows.map((record): Movable => ({ key: record.id, record }));
  const all = [...entries, ...undated];
  const at = all.findIndex(({ key }) => key === plan.chosen);
  const { pending } = plan;
  // A move changes an entry's key, and the calendar can show that before the move has ended.
  const chosen = all[at] ?? (pending?.key === plan.chosen ? pending : undefined);
  const shown = entries.filter(({ key }) => key !== pending?.key);
  if (pending?.times)
    shown.push({ ...pending, times: pending.times, title: capitalised(firstLine(pending.record.title)) });

  const step = (by: 1 | -1) => () => {
    const first = entries.findIndex(({ times }) => times.date >= day);
    const next =
      at < 0 ? all[first < 0 ? entries.length % all.length : first] : all.at((at + by) % all.length);
    plan.choose(next?.key);
    if (next?.times && next.times.date >= from) onChoose(next.times.date);
  };
  const by = (count: number) => () => onChoose(addDays(day, count));
  useKeys({
    j: step(1),
    arrowdown: step(1),
    k: step(-1),
    arrowup: step(-1),
    arrowright: by(1),
    arrowleft: by(-1),
    pagedown: by(days.length),
    pageup: by(-days.length),
    t: () => onChoose(formats.today()),
    u: () => plan.choose(undated[0]?.key),
    escape: () => plan.choose(undefined),
  });

  const unit = isOneDay ? "day" : "week";
  return (
    <div className="week-page">
      <div className="week" style={{ "--days": days.length }}>
        <div className="stepper">
          <IconButton icon={ChevronLeft} label={`Previous ${unit}`} onClickCapture={by(-days.length)} />
          <h2>{isOneDay ? formats.fullDay(day) : `${formats.dayOfMonth(from)} – ${formats.tableDay(to)}`}</h2>
          <IconButton icon={ChevronRight} label={`Next ${unit}`} onClickCapture={by(days.length)} />
          <Button look="link" hint="T" onClick={() => onChoose(formats.today())}>
            Today
          </Button>
        </div>
        {error && <Problem>{error.message}</Problem>}
        <CalendarProblems />
        <Grid days={days} chosenDay={day} onChooseDay={onChoose} entries={shown} plan={plan} />
      </div>
      <Undated entries={undated} plan={plan} onMore={more} />
      <ChosenBar entry={chosen} day={day} plan={plan} />
    </div>
  );
}
