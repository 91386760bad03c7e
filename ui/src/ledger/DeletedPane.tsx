import { write } from "../api/engine";
import type { RecordView } from "../api/generated";
import { Moves } from "../components/Moves";
import { Pane } from "../components/Pane";
import { quoted } from "../format/words";
import { useShell } from "../shell/context";
import { RecordHead } from "./RecordHead";
import { WhyHere } from "./WhyHere";

export function DeletedPane({ record }: { record: RecordView }) {
  const { report } = useShell();
  const restore = () =>
    report(write("undelete", { id: record.id }).then(({ title }) => ({ step: `Restored ${quoted(title)}` })));
  const bar = (
    <>
      <p>This is no longer in your ledger.</p>
      <Moves moves={[{ label: "Restore", key: "r", run: restore, isMain: true }]} />
    </>
  );
  return (
    <Pane label="Record" bar={bar}>
      <RecordHead record={record} />
      <WhyHere id={record.id} />
    </Pane>
  );
}
