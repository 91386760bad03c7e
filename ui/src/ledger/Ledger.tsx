import "./ledger.css";

import type { ReactNode } from "react";

import type { RecordView } from "../api/generated";
import type { Pages } from "../api/usePages";
import { type Heading, ListPane } from "../components/ListPane";
import { RowList } from "../components/RowList";
import { useCurrent } from "../components/useCurrent";
import { useMoves } from "../menu/useMoves";
import { Split } from "../panes/Split";
import { useShell } from "../shell/context";
import { AddByHand, type Blank } from "./AddByHand";
import { Detail } from "./Detail";
import { RecordRow } from "./RecordRow";
import { useUnlisted } from "./useUnlisted";

/** Rows that are ticked for something to be done to them all. */
export interface Selection {
  ids: string[];
  toggle: (record: RecordView) => void;
  selectAll: () => void;
  clear: () => void;
  /** Takes the open record's place while any is ticked. */
  pane: ReactNode;
}

interface Props extends Omit<Heading, "tool"> {
  pages: Pages<RecordView>;
  /** What "Add by hand" starts from. */
  blank?: Blank;
  /** Under the list. */
  foot?: ReactNode;
  section?: ((record: RecordView) => string) | undefined;
  /** The day that a record's heading gives. */
  knownDay?: (record: RecordView) => string | undefined;
  selection?: Selection;
  empty: ReactNode;
}

/** A list of records, with the open one beside it. */
export function Ledger({ pages, blank, foot, section, knownDay, selection, empty, ...heading }: Props) {
  const { place } = useShell();
  const { record: far } = useUnlisted(pages.rows);
  const { rows: records, current } = useCurrent(far && pages.rows ? [far, ...pages.rows] : pages.rows, place);
  useMoves(
    "select",
    selection && current
      ? [
          {
            label: selection.ids.includes(current.id) ? "Deselect" : "Select",
            key: "x",
            run: () => selection.toggle(current),
          },
          { label: "Select all", key: "shift+x", run: selection.selectAll },
          selection.ids.length > 0 && { label: "Clear the selection", key: "escape", run: selection.clear },
        ]
      : [],
  );
  return (
    <Split isEmpty={records?.length === 0}>
      <ListPane {...heading} tool={blank && <AddByHand blank={blank} />} error={pages.error}>
        {records && current && (
          <RowList
            label={heading.title}
            rows={records}
            current={current.id}
            onEnd={pages.more}
            section={section}
            checked={selection}
          >
            {(record) => (
              <RecordRow
                record={record}
                knownDay={knownDay?.(record)}
                onSelect={selection && (() => selection.toggle(record))}
              />
            )}
          </RowList>
        )}
        {foot}
      </ListPane>
      {selection?.ids.length ? selection.pane : current && <Detail key={current.id} record={current} />}
      {records?.length === 0 && !selection?.ids.length && empty}
    </Split>
  );
}
