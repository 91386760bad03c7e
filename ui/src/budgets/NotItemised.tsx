import "./budgets.css";

import { useState } from "react";

import { useRead, write } from "../api/engine";
import type { NotItemisedRow } from "../api/generated";
import { Sheet } from "../components/Sheet";
import { Button } from "../components/controls";
import { groupBy } from "../format/groupBy";
import { useFormats } from "../format/locale";
import { capitalised, firstLine, listed } from "../format/words";
import { chooseImport } from "../imports/Importer";
import { useKeys } from "../keys/useKeys";
import { sumOf } from "../money/sum";
import type { Period } from "../reports/period";
import { useShell } from "../shell/context";

/** A line for the money that went to a card or a wallet whose own spending is not in the ledger. */
export function NotItemised({ period: { from, to } }: { period: Period }) {
  const { data: rows = [] } = useRead("not_itemised", { from, to });
  return rows.length > 0 && <Notice rows={rows} />;
}

function Notice({ rows }: { rows: NotItemisedRow[] }) {
  const formats = useFormats();
  const [isOpen, setOpen] = useState(false);
  useKeys({ i: () => setOpen(true) });
  const sums = [...groupBy(rows, ({ currency }) => currency)].map(([currency, own]) =>
    formats.money(sumOf(own.map(({ amount }) => amount)), currency),
  );
  return (
    <p className="not-itemised">
      <span className="doubt">{listed(sums)} is not itemised</span>
      <Button look="link" hint="I" onClick={() => setOpen(true)}>
        Review
      </Button>
      {isOpen && <Payments rows={rows} onClose={() => setOpen(false)} />}
    </p>
  );
}

function Payments({ rows, onClose }: { rows: NotItemisedRow[]; onClose: () => void }) {
  const { report } = useShell();
  const formats = useFormats();
  const count = (some: NotItemisedRow[]) => () =>
    report(write("count_as_spending", { ids: some.map(({ record }) => record.id) }));
  function importStatement() {
    onClose();
    chooseImport();
  }
  return (
    <Sheet label="Not itemised" onClose={onClose}>
      <header>
        <h2>Not itemised</h2>
      </header>
      <div className="form stacked">
        <p className="quiet">
          This money went to a card, a wallet or cash, and the ledger does not have what it bought, so it is
          not in spending or budgets. Import that statement, or count the payment itself as spending.
        </p>
        <ul className="unitemised">
          {rows.map((row) => (
            <li key={row.record.id}>
              <span className="quiet">{formats.briefDay(row.day)}</span>
              <bdi className="clipped">{capitalised(firstLine(row.record.title))}</bdi>
              <span className="figure">{formats.money(row.amount, row.currency)}</span>
              <Button look="link" onClick={count([row])}>
                Count as spending
              </Button>
            </li>
          ))}
        </ul>
        <footer>
          <Button onClick={onClose}>Close</Button>
          {rows.length > 1 && <Button onClick={count(rows)}>Count all {rows.length}</Button>}
          <Button look="primary" onClick={importStatement}>
            Import a statement
          </Button>
        </footer>
      </div>
    </Sheet>
  );
}
