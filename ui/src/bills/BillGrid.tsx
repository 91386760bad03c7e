import "./bills.css";

import { useId, useState } from "react";

import { useRead } from "../api/engine";
import type { Failure } from "../api/generated";
import { Problem } from "../components/controls";
import { useFormats } from "../format/locale";
import { isNegative, unsigned } from "../money/signs";
import { isZero } from "../money/sum";
import { GridRow } from "./GridRow";
import { NamesBox } from "./NamesBox";
import { type Column, type Grid, type Row, WAYS, splitFields, tickedIn, withWay } from "./grid";
import { type Basis, basisFields, isRefund } from "./names";

interface Props {
  grid: Grid;
  basis: Basis;
  isDoubted?: boolean;
  /** Why saving failed. */
  failure: Failure | undefined;
  onChange: (grid: Grid) => void;
}

/** Who paid and who shares, with what each comes to and what is left to assign. */
export function BillGrid({ grid, basis, isDoubted, failure, onChange }: Props) {
  const formats = useFormats();
  const id = useId();
  const fields = [...basisFields(basis), ...splitFields(grid)];
  const { data: preview, error } = useRead("try_bill", { fields }, { keep: true });
  const total = preview?.total;

  // A failure is about the grid as it then stood.
  const standing = JSON.stringify([fields, grid.names]);
  const [failed, setFailed] = useState({ failure, standing });
  if (failed.failure !== failure) setFailed({ failure, standing });
  const refusal = failed.standing === standing && failure?.message;
  const warning = error?.message ?? (total && preview.problem);

  function read(row: Row, column: Column) {
    const ticked = tickedIn(grid, column);
    return preview?.[column].length === ticked.length ? preview[column][ticked.indexOf(row)] : undefined;
  }
  const left = (amount: string | null | undefined) =>
    total && amount ? (
      <td className="figure" data-unbalanced={!isZero(amount) || undefined}>
        {formats.money(unsigned(amount), total.currency)}
        {isNegative(amount) && " over"}
      </td>
    ) : (
      <td className="figure">–</td>
    );

  return (
    <div className="bill-grid wide" role="group" aria-label="Payers and shares">
      <NamesBox grid={grid} basis={basis} isDoubted={isDoubted} onChange={onChange} />
      <div className="segments" role="radiogroup" aria-label="Way of splitting">
        {WAYS.map(([way, label]) => (
          <label key={way}>
            <input
              type="radio"
              name={id}
              checked={way === grid.way}
              onChange={() => onChange(withWay(grid, way))}
            />
            {label}
          </label>
        ))}
      </div>
      <div className="bill-rows">
        <table className="parts" data-way={grid.way}>
          <thead>
            <tr>
              <th scope="col">Who</th>
              <th scope="col">{isRefund(basis) ? "Got back" : "Paid"}</th>
              <th scope="col">Share</th>
            </tr>
          </thead>
          <tbody>
            {grid.rows.map((row, at) => (
              <GridRow
                // oxlint-disable-next-line react/no-array-index-key -- a row is known by its place
                key={at}
                row={row}
                way={grid.way}
                read={{ paid: read(row, "paid"), shares: read(row, "shares") }}
                currency={total?.currency ?? basis.currency}
                onChange={(changed) => onChange({ ...grid, rows: grid.rows.with(at, changed) })}
              />
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">Left to assign</th>
              {left(preview?.paid_left)}
              {left(preview?.shares_left)}
            </tr>
          </tfoot>
        </table>
      </div>
      {refusal ? <Problem>{refusal}</Problem> : warning && <p className="doubt">{warning}</p>}
    </div>
  );
}
