import type { KeyboardEvent } from "react";

import type { PartPreview } from "../api/generated";
import { useFormats } from "../format/locale";
import { partyName } from "../format/parties";
import { type Column, type Row, UNITS, type Way, takesUnit } from "./grid";

interface Props {
  row: Row;
  way: Way;
  /** What the engine makes of each of its cells. */
  read: Record<Column, PartPreview | undefined>;
  currency: string;
  onChange: (row: Row) => void;
}

/** Up and Down move within a column, as in a spreadsheet. */
function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  const from = event.currentTarget;
  const selector = `[data-column="${from.dataset.column}"]`;
  const column = [...(from.closest("tbody")?.querySelectorAll<HTMLInputElement>(selector) ?? [])];
  const next = column[column.indexOf(from) + by];
  next?.focus();
  next?.select();
  event.preventDefault();
}

export function GridRow({ row, way, read, currency, onChange }: Props) {
  const formats = useFormats();
  const who = row.name.trim() ? partyName(row.name) : "Someone not named";
  const typing = { autoComplete: "off", spellCheck: false, onKeyDown };

  const tick = (column: Column, label: string) => (
    <input
      type="checkbox"
      aria-label={`${label}: ${who}`}
      data-column={`${column} tick`}
      checked={row[column].isTicked}
      onKeyDown={onKeyDown}
      onChange={({ target }) => onChange({ ...row, [column]: { isTicked: target.checked, figure: "" } })}
    />
  );
  const figure = (column: Column, label: string, placeholder: string) => (
    <input
      {...typing}
      aria-label={`${label}: ${who}`}
      data-column={column}
      placeholder={row[column].isTicked ? placeholder : ""}
      value={row[column].figure}
      onChange={({ target }) => onChange({ ...row, [column]: { isTicked: true, figure: target.value } })}
    />
  );
  return (
    <tr data-out={(!row.paid.isTicked && !row.shares.isTicked) || undefined}>
      <th scope="row">
        <div>
          {row.isUnnamed ? (
            <input
              {...typing}
              aria-label="Name"
              data-column="name"
              dir="auto"
              placeholder="Not named"
              value={row.name}
              onChange={({ target }) => onChange({ ...row, name: target.value })}
            />
          ) : (
            <bdi className="clipped" title={who}>
              {who}
            </bdi>
          )}
          {(read.shares ?? read.paid)?.is_new && <span className="quiet">new</span>}
        </div>
      </th>
      <td data-field="paid">
        <div>
          {tick("paid", "Paid")}
          {figure("paid", "Amount paid", formats.typedAmount(read.paid?.amount ?? ""))}
        </div>
      </td>
      <td>
        <div>
          {tick("shares", "Has a share")}
          {way !== "equal" && figure("shares", "Share", way === "weights" ? "1" : "rest")}
          {UNITS[way] && (
            <span className="quiet" data-unused={!takesUnit(row.shares) || undefined}>
              {UNITS[way]}
            </span>
          )}
          <span className="figure">{read.shares?.amount && formats.money(read.shares.amount, currency)}</span>
        </div>
      </td>
    </tr>
  );
}
