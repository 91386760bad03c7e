import { Pencil, TriangleAlert } from "lucide-react";
import { useState } from "react";

import { writeApart } from "../api/engine";
import type { Batch, BatchRow } from "../api/generated";
import { usePages } from "../api/usePages";
import { Moves } from "../components/Moves";
import { Button, IconButton, Problem } from "../components/controls";
import { useRowsInView } from "../components/useRowsInView";
import { headlineText } from "../format/item";
import { useFormats } from "../format/locale";
import { counted, quoted } from "../format/words";
import { useKeys } from "../keys/useKeys";
import { useShell } from "../shell/context";
import { ItemLine } from "./ItemLine";
import { WorkBar } from "./WorkBar";
import { FORMATS } from "./formats";

const ROW_HEIGHT = 34;

const isClear = (row: BatchRow) => !row.doubt && !row.same_as;

/** An import's rows as a table, to be accepted in whole or in part. */
export function BatchReview({ batch }: { batch: Batch }) {
  const { go, say, complain, report } = useShell();
  const { rows = [], error, more } = usePages("batch_rows", { id: batch.id }, 200);
  // The owner's ticks by line, over either the clear rows or none.
  const [{ only, ticks }, setChoice] = useState({ only: false, ticks: new Map<number, boolean>() });
  const [doing, setDoing] = useState<string>();
  const isChosen = (row: BatchRow) => ticks.get(row.line) ?? (!only && isClear(row));
  const lines = (isOn: boolean) => [...ticks].filter(([, tick]) => tick === isOn).map(([line]) => line);

  const { scroller, list, shown, reveal } = useRowsInView(rows, ROW_HEIGHT, more);
  const [at, setAt] = useState<number>();
  const active = rows[at ?? 0];
  const tick = (row: BatchRow, isOn: boolean) =>
    setChoice({ only, ticks: new Map(ticks).set(row.line, isOn) });
  const open = (row: BatchRow) => go({ view: "timeline", id: row.id });
  const moveTo = (wanted: number) => () => setAt(reveal(wanted));
  const toggle = () => active && tick(active, !isChosen(active));
  useKeys({
    "shift+j": moveTo(at === undefined ? 0 : at + 1),
    "shift+k": moveTo((at ?? 0) - 1),
    ...(at !== undefined && { l: toggle, x: toggle, enter: () => active && open(active) }),
  });

  const ticked = rows.filter(isChosen).length;
  const isNone = ticked === 0 && (only || !more);
  function accept() {
    if (isNone) return say({ text: "Tick the rows that you want first.", failed: true });
    setDoing("Accepting");
    const selection = { with: lines(true), without: lines(false), only, as_is: false };
    writeApart("accept_import", { id: batch.id, selection })
      .then(
        ({ accepted }) =>
          say({
            text: `Accepted ${counted(accepted, "row")} of ${quoted(batch.name)}.`,
            ...(accepted > 0 && { then: "undo" }),
          }),
        complain,
      )
      .finally(() => setDoing(undefined));
  }
  const moves = [
    { label: "Reject all", key: "3", run: () => report(writeApart("reject_import", { id: batch.id })) },
    {
      label: more && !only ? "Accept the ticked rows" : `Accept ${ticked}`,
      key: "a",
      run: accept,
      isMain: !isNone,
    },
  ];
  return (
    <section className="review batch" aria-label="Review">
      <header>
        <div>
          <h2 className="clipped">{batch.name}</h2>
          <p className="quiet">
            {FORMATS[batch.format]} · {counted(batch.rows, "row")} suggested. Those in doubt, or that seem to
            be recorded, are not ticked.
          </p>
        </div>
        {(!isNone || more || rows.some(isClear)) && (
          <Button look="link" onClick={() => setChoice({ only: !isNone, ticks: new Map() })}>
            {isNone ? "Tick the clear rows" : "Untick all"}
          </Button>
        )}
      </header>
      {error && <Problem>{error.message}</Problem>}
      <div className="review-scroll" ref={scroller}>
        <ul style={{ height: list.getTotalSize() }}>
          {shown.map(({ index, start }) => {
            const row = rows[index];
            return (
              row && (
                <li
                  key={row.id}
                  data-index={index}
                  ref={list.measureElement}
                  style={{ top: start }}
                  data-chosen={isChosen(row)}
                  aria-current={index === at}
                >
                  <input
                    type="checkbox"
                    aria-label={`Line ${row.line}: ${row.items[0]?.title}`}
                    checked={isChosen(row)}
                    onChange={({ target }) => tick(row, target.checked)}
                  />
                  <RowItems row={row} />
                  <IconButton
                    icon={Pencil}
                    label={`Review line ${row.line} by itself`}
                    onClick={() => open(row)}
                  />
                </li>
              )
            );
          })}
        </ul>
      </div>
      <div className="review-bar">
        {doing ? (
          <WorkBar doing={doing} />
        ) : (
          <>
            <p>Nothing enters your ledger until you accept.</p>
            <Moves moves={moves} />
          </>
        )}
      </div>
    </section>
  );
}

function RowItems({ row: { items, doubt, same_as } }: { row: BatchRow }) {
  const formats = useFormats();
  return (
    <div>
      {items.map((item) => (
        <ItemLine key={`${item.kind} ${item.title} ${item.people}`} item={item} />
      ))}
      {doubt && <p className="doubt">{doubt}</p>}
      {same_as && (
        <p className="flagged">
          <TriangleAlert aria-hidden /> Already recorded as {quoted(headlineText(same_as, formats))}
          {same_as.date && `, ${formats.day(same_as.date)}`}
        </p>
      )}
    </div>
  );
}
