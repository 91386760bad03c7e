import "./batch.css";

import { useMemo, useState } from "react";

import { write, writeApart } from "../api/engine";
import type { Batch, BatchRow, ImportAccepted, ItemKey, Typed } from "../api/generated";
import { Moves } from "../components/Moves";
import { Button, Problem } from "../components/controls";
import { useRowsInView } from "../components/useRowsInView";
import { counted, quoted } from "../format/words";
import { useKeys } from "../keys/useKeys";
import { useShell } from "../shell/context";
import { likeOf } from "../shell/likeOf";
import { BankHeadings } from "./BankLine";
import { nextChoice } from "./Matches";
import { type Editing, RowBody } from "./RowBody";
import { WorkBar } from "./WorkBar";
import { contentsOf, isFromBank } from "./formats";
import { isStatement, pageOf, useBatchRows } from "./useBatchRows";
import { useTicks } from "./useTicks";

const ROW_HEIGHT = { ofBank: 53, other: 35 };
const AS_TICKED = { with: [], without: [], only: false, as_is: false };

/** An import's rows as a table, to be corrected and accepted in whole or in part. */
export function BatchReview({ batch }: { batch: Batch }) {
  const { go, say, complain, report } = useShell();
  const isBank = isFromBank(batch.format);
  const [pages, setPages] = useState([0]);
  const { count, rowAt: storedAt, all, error } = useBatchRows(batch, pages);
  const ticks = useTicks(batch.id);
  function rowAt(index: number) {
    const row = storedAt(index);
    return row && ticks.asChosen(row);
  }

  const places = useMemo(() => Array.from({ length: count }, (_, index) => ({ id: `${index}` })), [count]);
  const height = isBank ? ROW_HEIGHT.ofBank : ROW_HEIGHT.other;
  const { scroller, list, shown, reveal } = useRowsInView(places, height, undefined);
  const [at, setAt] = useState<number>();
  // The current row is drawn even out of view, so that its form keeps what was typed.
  const current =
    at === undefined || shown.some(({ index }) => index === at) ? undefined : list.measurementsCache[at];
  const drawn = current ? [...shown, current].toSorted((one, other) => one.index - other.index) : shown;
  const wanted = [...new Set(drawn.map(({ index }) => pageOf(index)))];
  if (wanted.join() !== pages.join()) setPages(wanted);

  const [editing, setEditing] = useState<Editing & { row: string }>();
  const open = (row: BatchRow) => go({ view: "timeline", id: row.id });
  function edit(row: BatchRow, what: Editing | undefined) {
    // A statement, or a change to a record, has none of the fields that the table edits.
    if (isStatement(row) || row.items[0]?.kind === "update") open(row);
    else setEditing(what && { ...what, row: row.id });
  }
  async function save(row: BatchRow, item: ItemKey, fields: Typed[]) {
    if (fields.length > 0) {
      ticks.keep(row);
      await write("amend", { id: row.draft, item, fields });
      say({
        text: `Changed line ${row.line}.`,
        then: "undo",
        like: isBank ? await likeOf(row.id) : undefined,
      });
    }
    setEditing(undefined);
  }

  const active = at === undefined ? undefined : rowAt(at);
  const isEditing = editing !== undefined && editing.row === active?.id;
  const toggle = (row: BatchRow) => ticks.choose(row, { as: row.ticked ? "leave_out" : "ticked" });
  const moveTo = (index: number) => () => setAt(reveal(index));
  useKeys({
    "shift+j": moveTo(at === undefined ? 0 : at + 1),
    "shift+k": moveTo((at ?? 0) - 1),
    "shift+home": moveTo(0),
    "shift+end": moveTo(Infinity),
    ...(active && {
      l: () => toggle(active),
      x: () => toggle(active),
      m: () => active.matches.length > 0 && ticks.choose(active, nextChoice(active)),
      enter: () => edit(active, { item: active.keys[0] ?? 1 }),
      w: () => open(active),
    }),
  });

  const [doing, setDoing] = useState<string>();
  const ticked = all?.map(ticks.asChosen).filter((row) => row.ticked);
  const isNone = ticked?.length === 0;
  function accept() {
    if (isEditing) return say({ text: "Save or cancel your correction first.", failed: true });
    if (isNone) return say({ text: "Tick the rows that you want first.", failed: true });
    setDoing("Accepting");
    ticks
      .stored()
      .then(() => writeApart("accept_import", { id: batch.id, selection: AS_TICKED }))
      .then((reply) => {
        const hasAny = reply.accepted > 0 || ticked?.some(isStatement);
        say({ text: outcome(batch, reply, ticked), ...(hasAny && { then: "undo" }) });
        setAt(undefined);
      }, complain)
      .finally(() => setDoing(undefined));
  }
  const moves = [
    { label: "Reject all", key: "3", run: () => report(writeApart("reject_import", { id: batch.id })) },
    { label: `Accept ${tickedWords(ticked)}`, key: "a", run: accept, isMain: !isNone },
  ];
  return (
    <section className="review batch" aria-label="Review" data-from-bank={isBank || undefined}>
      <header>
        <div>
          <h2 className="clipped">{batch.name}</h2>
          <p className="quiet">{contentsOf(batch)}. Your ticks are kept until you accept.</p>
        </div>
        <Button look="link" onClick={() => ticks.chooseAll()}>
          Tick as suggested
        </Button>
        <Button look="link" onClick={() => ticks.chooseAll({ as: "leave_out" })}>
          Untick all
        </Button>
      </header>
      {error && <Problem>{error.message}</Problem>}
      {isBank && batch.rows > 0 && <BankHeadings />}
      <div className="review-scroll" ref={scroller}>
        <ul style={{ height: list.getTotalSize() }}>
          {drawn.map(({ index, start }) => {
            const row = rowAt(index);
            return (
              row && (
                <li
                  key={row.id}
                  data-index={index}
                  ref={list.measureElement}
                  style={{ top: start }}
                  data-chosen={row.ticked}
                  aria-current={index === at}
                  onPointerDown={() => isEditing || setAt(index)}
                >
                  <input
                    type="checkbox"
                    aria-label={`${isStatement(row) ? "Balances" : `Line ${row.line}`}: ${row.items[0]?.title}`}
                    checked={row.ticked}
                    onChange={() => toggle(row)}
                  />
                  <RowBody
                    row={row}
                    isFromBank={isBank}
                    editing={editing?.row === row.id ? editing : undefined}
                    onEdit={(what) => {
                      setAt(index);
                      edit(row, what);
                    }}
                    onSave={(item, fields) => save(row, item, fields)}
                    onChoose={(choice) => ticks.choose(row, choice)}
                    onOpen={() => open(row)}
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

/** `ticked` is unknown in an import that is too long to hold. */
function tickedWords(ticked: BatchRow[] | undefined): string {
  if (!ticked) return "the ticked rows";
  const rows = ticked.filter((row) => !isStatement(row)).length;
  return rows === 0 && ticked.length > 0 ? "the balances" : `${rows}`;
}

function outcome({ name }: Batch, reply: ImportAccepted, ticked: BatchRow[] | undefined): string {
  const { accepted, joined, skipped_unticked, skipped_flagged, skipped_unsure } = reply;
  const what = ticked?.every(isStatement) ? "the balances" : counted(accepted, "row");
  const left = skipped_unticked + skipped_flagged + skipped_unsure;
  const sentences = [
    `Accepted ${what} of ${quoted(name)}.`,
    joined > 0 && `${joined} joined what was recorded.`,
    left > 0 && `${left} still ${left === 1 ? "waits" : "wait"}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
