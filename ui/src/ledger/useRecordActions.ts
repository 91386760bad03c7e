import { write } from "../api/engine";
import type { RecordView, Typed } from "../api/generated";
import { useFormats } from "../format/locale";
import { useShell } from "../shell/context";
import { nameOf } from "./nameOf";

export function useRecordActions(record: RecordView) {
  const { id, done } = record;
  const formats = useFormats();
  const { say, complain, offer } = useShell();
  const tell = (verb: string) => () => say({ text: `${verb} ${nameOf(record, formats)}`, then: "undo" });
  return {
    /** Rejects with the failure, for the form to show. */
    edit: (fields: Typed[], series = false) => write("edit", { id, fields, series }).then(tell("Changed")),
    toggleDone: () =>
      void write("edit", { id, fields: [{ field: "done", value: String(!done) }] }).then((edited) => {
        tell(done ? "Reopened" : "Completed")();
        if (edited.offer) offer(edited.offer);
      }, complain),
    handOff: () =>
      void write("edit", { id, fields: [{ field: "job", value: "yes" }] }).then(tell("Handed off"), complain),
    remove: () => void write("delete", { id }).then(tell("Deleted"), complain),
  };
}
