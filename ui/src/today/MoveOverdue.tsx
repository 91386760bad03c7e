import { useState } from "react";

import { MoveSheet } from "../actions/MoveSheet";
import type { RecordView, TodayRow } from "../api/generated";
import { Button } from "../components/controls";
import { counted } from "../format/words";
import { useKeys } from "../keys/useKeys";

/** Gives every overdue action another day, in one step. */
export function MoveOverdue({ rows }: { rows: TodayRow[] }) {
  const [moving, setMoving] = useState<RecordView[]>();
  // A job's deadline is one of its terms, which are changed on the job.
  const overdue = rows.flatMap((row) =>
    row.section === "overdue" && !("suggested_in" in row) && !row.job ? [row] : [],
  );
  const open = () => overdue.length > 0 && setMoving(overdue);
  useKeys({ "shift+h": open });
  return (
    <>
      {overdue.length > 1 && (
        <>
          <span className="quiet">{counted(overdue.length, "action")} overdue</span>
          <Button look="link" hint="Shift H" onClick={open}>
            Move them all
          </Button>
        </>
      )}
      {moving && <MoveSheet records={moving} onClose={() => setMoving(undefined)} />}
    </>
  );
}
