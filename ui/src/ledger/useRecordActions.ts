import { write } from "../api/engine";
import type { RecordView, Typed } from "../api/generated";
import { quoted } from "../format/words";
import { useShell } from "../shell/context";

export function useRecordActions({ id, title, done }: RecordView) {
  const { say, complain, offer } = useShell();
  const tell = (verb: string) => () => say({ text: `${verb} ${quoted(title)}`, then: "undo" });
  return {
    /** Rejects with the failure, for the form to show. */
    edit: (fields: Typed[]) => write("edit", { id, fields }).then(tell("Changed")),
    toggleDone: () =>
      void write("edit", { id, fields: [{ field: "done", value: String(!done) }] }).then((record) => {
        tell(done ? "Reopened" : "Completed")();
        if (record.offer) offer(record.offer);
      }, complain),
    handOff: () =>
      void write("edit", { id, fields: [{ field: "job", value: "yes" }] }).then(tell("Handed off"), complain),
    remove: () => void write("delete", { id }).then(tell("Deleted"), complain),
  };
}
