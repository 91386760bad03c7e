import { write } from "../api/engine";
import type { CaptureView } from "../api/generated";
import { Moves } from "../components/Moves";
import { useShell } from "../shell/context";

/** For a capture that has had its decision: the way to change one's mind. */
export function DecidedBar({ capture, onReread }: { capture: CaptureView; onReread: () => void }) {
  const { say, complain } = useShell();

  function unaccept() {
    write("undo", { id: capture.id }).then(({ spared, records }) => {
      const done = records.length > 0 ? ["Withdrew its records and returned it to the inbox."] : [];
      say({ text: [...done, ...spared].join(" "), ...(records.length > 0 && { then: "undo" }) });
    }, complain);
  }

  return capture.status === "accepted" ? (
    <div className="review-bar">
      <p>You accepted this.</p>
      <Moves moves={[{ label: "Undo this accept", run: unaccept }]} />
    </div>
  ) : (
    <div className="review-bar">
      <p>You rejected this. Your words are kept.</p>
      <Moves moves={[{ label: "Return to the inbox", key: "r", run: onReread }]} />
    </div>
  );
}
