import { useState } from "react";

import { write } from "../api/engine";
import type { RecordView, Typed } from "../api/generated";
import { WhenSheet } from "../components/WhenSheet";
import { ThisAndLater } from "../form/ThisAndLater";
import { counted, quoted } from "../format/words";
import { useShell } from "../shell/context";

/** Gives actions another day, or none. */
export function MoveSheet({ records, onClose }: { records: RecordView[]; onClose: () => void }) {
  const { say } = useShell();
  const [series, setSeries] = useState(false);
  const hasRepeats = records.some(({ rrule }) => rrule);
  const [first, second] = records;
  const what = first && !second ? quoted(first.title) : counted(records.length, "action");

  async function move(date: string, shown: string, isSomeday = false) {
    const fields: Typed[] = [
      { field: "date", value: date },
      { field: "someday", value: String(isSomeday) },
    ];
    await write("edit_many", { ids: records.map(({ id }) => id), fields, series });
    say({ text: `Moved ${what} to ${shown}${series ? ", with the later days" : ""}`, then: "undo" });
  }

  const undated = { "No date": () => move("", "no date"), Someday: () => move("", "someday", true) };
  return (
    <WhenSheet
      label="Move to"
      presets={["Today", "Tomorrow", "Saturday", "Next Monday"]}
      others={hasRepeats ? {} : undated}
      meaning="day"
      onPick={(words) => move(words, words.toLowerCase())}
      onClose={onClose}
    >
      {hasRepeats && <ThisAndLater isChosen={series} onChange={setSeries} />}
    </WhenSheet>
  );
}
