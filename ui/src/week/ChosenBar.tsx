import type { RecordView, Times } from "../api/generated";
import { Moves } from "../components/Moves";
import { useFormats } from "../format/locale";
import { useKeys } from "../keys/useKeys";
import { useRecordActions } from "../ledger/useRecordActions";
import { placeOf, useShell } from "../shell/context";
import { timesInWords } from "./EntryButton";
import {
  type Entry,
  STEP,
  addDays,
  lastDay,
  lasting,
  lengthOf,
  minutesOf,
  onDay,
  startingAt,
  untilDay,
} from "./entries";
import { type Movable, type Plan, isMovable } from "./usePlan";

interface Props<T> {
  entry: T;
  /** The chosen day. */
  day: string;
  plan: Plan;
}

const MORNING = 9 * 60;

/** What can be done to the chosen entry. Whatever dragging does has a key here. */
export function ChosenBar({ entry, day, plan }: Props<Entry | Movable | undefined>) {
  const formats = useFormats();
  return (
    <div className="review-bar">
      {!entry && (
        <p>Drag an action to move it, or its edge to resize it. J and K choose one, and U one with no day.</p>
      )}
      {entry && !isMovable(entry) && "title" in entry && (
        <p>{[entry.title, timesInWords(entry.times, formats), entry.detail].filter(Boolean).join(" · ")}</p>
      )}
      {isMovable(entry) && <Placing entry={entry} day={day} plan={plan} />}
      {entry?.record && <Deciding record={entry.record} isLater={entry.isLater} />}
    </div>
  );
}

function Placing({ entry, day, plan }: Props<Movable>) {
  const { times, record } = entry;
  const move = (where: (from: Times) => Times | undefined) => () =>
    plan.move(entry, (from) => (from ? where(from) : { date: day }));
  const byDays = (count: number) => move((from) => onDay(from, addDays(from.date, count)));
  const byMinutes = (count: number) =>
    move((from) =>
      from.end_date && lengthOf(from) === undefined
        ? from
        : startingAt(from, from.date, from.time ? minutesOf(from.time) + count : MORNING),
    );
  const longer = (by: 1 | -1) =>
    move((from) => {
      const length = lengthOf(from, record.duration);
      return length === undefined
        ? untilDay(from, addDays(lastDay(from), by))
        : lasting(from, length + by * STEP);
    });
  useKeys({
    "shift+arrowleft": byDays(-1),
    "shift+arrowright": byDays(1),
    "shift+arrowup": byMinutes(-STEP),
    "shift+arrowdown": byMinutes(STEP),
    "+": longer(1),
    "=": longer(1),
    "-": longer(-1),
  });
  const hasHours = times && lengthOf(times) !== undefined;
  const moves = [
    !times && { label: "Put on the chosen day", key: "p", run: move((from) => from) },
    times && !record.rrule && { label: "No day", key: "x", run: move(() => undefined) },
    hasHours && { label: "All day", key: "a", run: move(({ date }) => ({ date })) },
  ];
  return (
    <>
      <p>{times ? "Shift and the arrows move it. + and − change its length." : "← and → choose a day."}</p>
      <Moves moves={moves} />
    </>
  );
}

function Deciding({ record, isLater }: { record: RecordView; isLater: boolean | undefined }) {
  const { go } = useShell();
  const { toggleDone } = useRecordActions(record);
  const moves = [
    { label: "Open", key: "enter", run: () => go(placeOf(record)) },
    !isLater && !record.job && { label: record.done ? "Reopen" : "Done", key: "d", run: toggleDone },
  ];
  return <Moves moves={moves} />;
}
