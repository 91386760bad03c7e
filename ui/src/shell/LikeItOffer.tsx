import { useState } from "react";

import { write } from "../api/engine";
import { Button } from "../components/controls";
import { counted, listed, quoted } from "../format/words";
import { useKeys } from "../keys/useKeys";
import { type Notice, useShell } from "./context";

/** After a bank's row is corrected, offers the same for the other rows of its payee, and for later files. */
export function LikeItOffer({
  like,
  onDecline,
}: {
  like: NonNullable<Notice["like"]>;
  onDecline: () => void;
}) {
  const { report } = useShell();
  const { id, payee, change, count, lessons } = like;
  const [teach, setTeach] = useState(true);
  const take = (isApplied: boolean) => report(write("correct_rows_like", { id, apply: isApplied, teach }));
  const apply = () => take(count > 0);
  useKeys({ "shift+a": apply });
  return (
    <section className="like-it" aria-label="Rows like it">
      {count === 0 ? (
        <p>Remember for later files that {listed(lessons)}?</p>
      ) : (
        <div>
          <p>
            Make the same change to {counted(count, "other row")} of {quoted(payee)}: {change}?
          </p>
          {lessons.length > 0 && (
            <label className="check">
              <input type="checkbox" checked={teach} onChange={({ target }) => setTeach(target.checked)} />
              Remember for later files that {listed(lessons)}
            </label>
          )}
        </div>
      )}
      <Button onClick={onDecline}>Only this one</Button>
      {count > 0 && teach && lessons.length > 0 && <Button onClick={() => take(false)}>Only remember</Button>}
      <Button look="primary" hint="Shift A" onClick={apply}>
        {count === 0 ? "Remember" : `Apply to the ${count} like it`}
      </Button>
    </section>
  );
}
