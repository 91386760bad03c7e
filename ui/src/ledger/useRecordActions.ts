import { write } from "../api/engine";
import type { Field, RecordView, Typed } from "../api/generated";
import { useFormats } from "../format/locale";
import { useShell } from "../shell/context";
import { likeOf } from "../shell/likeOf";
import { nameOf } from "./nameOf";

/** The corrections that other rows from a bank can share. */
const SHARED: Field[] = ["title", "category", "thread", "nature", "other_account"];

export function useRecordActions(record: RecordView) {
  const { id, done } = record;
  const formats = useFormats();
  const { say, complain, offer } = useShell();
  const tell = (verb: string) => () => say({ text: `${verb} ${nameOf(record, formats)}`, then: "undo" });

  /** Rejects with the failure, for the form to show. */
  async function edit(fields: Typed[], series = false) {
    await write("edit", { id, fields, series });
    const canShare =
      record.kind === "transaction" && record.capture && fields.some(({ field }) => SHARED.includes(field));
    say({
      text: `Changed ${nameOf(record, formats)}`,
      then: "undo",
      like: canShare ? await likeOf(id) : undefined,
    });
  }

  return {
    edit,
    toggleDone: () =>
      void write("edit", { id, fields: [{ field: "done", value: String(!done) }] }).then((edited) => {
        tell(done ? "Reopened" : "Completed")();
        if (edited.offer) offer(edited.offer);
      }, complain),
    togglePin: () =>
      void write("edit", { id, fields: [{ field: "pinned", value: String(!record.pinned) }] }).then(
        tell(record.pinned ? "Unpinned" : "Pinned"),
        complain,
      ),
    handOff: () =>
      void write("edit", { id, fields: [{ field: "job", value: "yes" }] }).then(tell("Handed off"), complain),
    remove: () => void write("delete", { id }).then(tell("Deleted"), complain),
  };
}
