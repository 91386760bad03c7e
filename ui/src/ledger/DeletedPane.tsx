import { write } from "../api/engine";
import type { RecordView } from "../api/generated";
import { Moves } from "../components/Moves";
import { Pane } from "../components/Pane";
import { RecordDock } from "../dock/Dock";
import { useFormats } from "../format/locale";
import { useShell } from "../shell/context";
import { RecordHead } from "./RecordHead";
import { WhyHere } from "./WhyHere";
import { nameOf } from "./nameOf";

export function DeletedPane({ record }: { record: RecordView }) {
  const { report } = useShell();
  const formats = useFormats();
  const restore = () =>
    report(
      write("undelete", { id: record.id }).then((restored) => ({
        step: `Restored ${nameOf(restored, formats)}`,
      })),
    );
  const bar = (
    <>
      <p>This is no longer in your ledger.</p>
      <Moves moves={[{ label: "Restore", key: "r", run: restore, isMain: true }]} />
    </>
  );
  return (
    <Pane label="Record" bar={bar} dock={<RecordDock record={record} placement="beside" />}>
      <RecordHead record={record} />
      <WhyHere id={record.id} />
    </Pane>
  );
}
