import { PriorityMark } from "../components/PriorityMark";
import { useFormats } from "../format/locale";
import type { Entry } from "./entries";

/** An entry on one line: its time, its title and its priority. */
export function EntryLabel({ entry, hasTime }: { entry: Entry; hasTime: boolean }) {
  const formats = useFormats();
  const { time } = entry.times;
  return (
    <>
      {hasTime && time && <span className="entry-time">{formats.briefTime(time)} </span>}
      <span className="clipped" dir="auto">
        {entry.title}
      </span>
      <PriorityMark priority={entry.record?.priority} />
    </>
  );
}
