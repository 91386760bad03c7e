import { X } from "lucide-react";
import { useState } from "react";

import { useRead, write } from "../api/engine";
import { Moves } from "../components/Moves";
import { IconButton } from "../components/controls";
import { listed, quoted } from "../format/words";
import { useKeys } from "../keys/useKeys";
import { useShell } from "../shell/context";

/** After a bank's row is corrected: the same for the other rows of its payee, and for later files. */
export function LikeOffer({ id, onClose }: { id: string; onClose: () => void }) {
  const { report } = useShell();
  const { data: like } = useRead("rows_like", { id });
  const [teach, setTeach] = useState(true);
  useKeys({ escape: onClose });
  if (!like) return null;

  const { payee, change, count, lessons } = like;
  function take(apply: boolean) {
    report(write("correct_rows_like", { id, apply, teach }));
    onClose();
  }
  const canLearn = teach && lessons.length > 0;
  const moves = [
    canLearn && {
      label: count > 0 ? "Only remember" : "Remember",
      key: "r",
      run: () => take(false),
    },
    count > 0 && { label: `Apply to the ${count} like it`, key: "y", run: () => take(true) },
  ];
  return (
    <section className="like-offer" aria-label="Rows like it">
      <div>
        <p>
          You changed {quoted(payee)}: {change}.
          {count > 0 && <span className="quiet"> Rows like it may be in the inbox or in your ledger.</span>}
        </p>
        {lessons.length > 0 && (
          <label className="check">
            <input type="checkbox" checked={teach} onChange={({ target }) => setTeach(target.checked)} />
            Remember for later files that {listed(lessons)}
          </label>
        )}
      </div>
      <Moves moves={moves} />
      <IconButton icon={X} label="Just this row (Esc)" onClick={onClose} />
    </section>
  );
}
