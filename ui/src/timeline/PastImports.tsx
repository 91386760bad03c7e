import { FileDown } from "lucide-react";

import { useRead } from "../api/engine";
import type { PastImport } from "../api/generated";
import { Empty } from "../components/Empty";
import { ListPane } from "../components/ListPane";
import { RowList } from "../components/RowList";
import { useCurrent } from "../components/useCurrent";
import { useFormats } from "../format/locale";
import { contentsOf } from "../imports/formats";
import { Split } from "../panes/Split";
import { useShell } from "../shell/context";
import { ImportPane } from "./ImportPane";
import { TABS } from "./tabs";

/** Every import so far, newest first. */
export function PastImports() {
  const { place } = useShell();
  const formats = useFormats();
  const { data, error } = useRead("imports", {});
  const { rows, current } = useCurrent(data, place);
  return (
    <Split isEmpty={rows?.length === 0}>
      <ListPane title="Timeline" tabs={TABS} error={error}>
        {rows && current && (
          <RowList
            label="Imports"
            rows={rows}
            current={current.id}
            section={(row) => formats.day(formats.dayOf(row.written_at))}
          >
            {(row) => <Row past={row} />}
          </RowList>
        )}
      </ListPane>
      {current && <ImportPane key={current.id} past={current} />}
      {rows?.length === 0 && (
        <Empty icon={FileDown} title="Nothing imported">
          Each file that you import is listed here, and can be undone as a whole.
        </Empty>
      )}
    </Split>
  );
}

function Row({ past }: { past: PastImport }) {
  const formats = useFormats();
  const details = [past.account, contentsOf(past), past.waiting > 0 && `${past.waiting} in the inbox`];
  return (
    <div className="record-row">
      <FileDown aria-hidden />
      <div>
        <div className="row-line">
          <span className="clipped" dir="auto">
            {past.name}
          </span>
          <span className="quiet">{formats.clock(past.written_at)}</span>
        </div>
        <div className="row-line quiet">
          <span className="clipped">{details.filter(Boolean).join(" · ")}</span>
        </div>
      </div>
    </div>
  );
}
