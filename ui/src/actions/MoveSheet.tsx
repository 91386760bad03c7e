import { write } from "../api/engine";
import type { RecordView, Typed } from "../api/generated";
import { WhenSheet } from "../components/WhenSheet";
import { counted, quoted } from "../format/words";
import { useShell } from "../shell/context";

/** Gives actions another day, or none. */
export function MoveSheet({ records, onClose }: { records: RecordView[]; onClose: () => void }) {
  const { say } = useShell();
  const [first, second] = records;
  const what = first && !second ? quoted(first.title) : counted(records.length, "action");

  async function move(date: string, shown: string, isSomeday = false) {
    const fields: Typed[] = [
      { field: "date", value: date },
      { field: "someday", value: String(isSomeday) },
    ];
    await write("edit_many", { ids: records.map(({ id }) => id), fields });
    say({ text: `Moved ${what} to ${shown}`, then: "undo" });
  }

  const undated = { "No date": () => move("", "no date"), Someday: () => move("", "someday", true) };
  return (
    <WhenSheet
      label="Move to"
      presets={["Today", "Tomorrow", "Saturday", "Next Monday"]}
      others={records.some(({ rrule }) => rrule) ? {} : undated}
      meaning="day"
      onPick={(words) => move(words, words.toLowerCase())}
      onClose={onClose}
    />
  );
}
