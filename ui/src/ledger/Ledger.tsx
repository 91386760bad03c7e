import "./ledger.css";

import type { ReactNode } from "react";

import { useRead } from "../api/engine";
import type { RecordView } from "../api/generated";
import type { Pages } from "../api/usePages";
import { type Heading, ListPane } from "../components/ListPane";
import { RowList } from "../components/RowList";
import { useCurrent } from "../components/useCurrent";
import { useKeys } from "../keys/useKeys";
import { placeOf, useShell } from "../shell/context";
import { AddByHand, type Blank } from "./AddByHand";
import { Detail } from "./Detail";
import { RecordRow } from "./RecordRow";

/** Rows that are ticked for something to be done to them all. */
export interface Selection {
  ids: string[];
  toggle: (id: string) => void;
  /** Takes the open record's place while any is ticked. */
  pane: ReactNode;
}

interface Props extends Omit<Heading, "tool"> {
  pages: Pages<RecordView>;
  /** What "Add by hand" starts from. */
  blank: Blank;
  section?: ((record: RecordView) => string) | undefined;
  /** The day that a record's heading gives. */
  knownDay?: (record: RecordView) => string | undefined;
  selection?: Selection;
  empty: ReactNode;
}

/** A list of records, with the open one beside it. */
export function Ledger({ pages, blank, section, knownDay, selection, empty, ...heading }: Props) {
  const { place, go } = useShell();
  const records = useWithWanted(pages);
  const current = useCurrent(records ?? [], place);
  useKeys({ x: selection && current && (() => selection.toggle(current.id)) });
  return (
    <main className="split ledger" data-empty={records?.length === 0 || undefined}>
      <ListPane {...heading} tool={<AddByHand blank={blank} />} error={pages.error}>
        {records && current && (
          <RowList
            label={heading.title}
            rows={records}
            current={current.id}
            onCurrent={(id) => go({ ...place, id })}
            onEnd={pages.more}
            section={section}
            isChecked={({ id }) => selection?.ids.includes(id) ?? false}
          >
            {(record) => (
              <RecordRow
                record={record}
                knownDay={knownDay?.(record)}
                onSelect={selection && (() => selection.toggle(record.id))}
              />
            )}
          </RowList>
        )}
      </ListPane>
      {selection?.ids.length ? selection.pane : current && <Detail key={current.id} record={current} />}
      {records?.length === 0 && empty}
    </main>
  );
}

/** A record reached from a search or a link may be years down its list, and is then put at the top. */
function useWithWanted({ rows, more }: Pages<RecordView>): RecordView[] | undefined {
  const { place } = useShell();
  const isBeyond = place.id !== undefined && more !== undefined && !rows?.some(({ id }) => id === place.id);
  const { data: far } = useRead("show_record", { id: place.id ?? "" }, { enabled: isBeyond });
  const home = far && placeOf(far);
  const belongs = home?.view === place.view && home.tab === (place.tab ?? home.tab);
  return rows && far && isBeyond && belongs ? [far, ...rows] : rows;
}
