import { useRead, write } from "../api/engine";
import type { RecordView } from "../api/generated";
import { Button } from "../components/controls";
import { useKeys } from "../keys/useKeys";
import { useShell } from "../shell/context";
import { RunStatus } from "./RunStatus";

/** Asks a model to break an action into steps, or why a thread is stuck. What it gives waits in the inbox. */
export function Assist({ record: { id, kind } }: { record: RecordView }) {
  const { overview, go, complain } = useShell();
  const { data: run } = useRead("show_run", { about: id }, { enabled: overview.has_model });
  const isShown = run && run.state !== "complete" && run.state !== "idle";
  const ask = () => void write("assign", kind === "thread" ? { stuck: id } : { steps: id }).catch(complain);
  const draft = run?.output.capture;
  const review = isShown && draft ? () => go({ view: "inbox", id: draft }) : undefined;
  useKeys({ m: isShown || !overview.has_model ? undefined : ask, v: review });

  if (!overview.has_model) return null;
  return isShown ? (
    <RunStatus run={run}>
      {run.output.text && <p className="quiet">{run.output.text}</p>}
      {review && (
        <div className="run-ways">
          <Button hint="V" onClick={review}>
            Review it
          </Button>
        </div>
      )}
    </RunStatus>
  ) : (
    <p>
      <Button look="link" hint="M" onClick={ask}>
        {kind === "thread" ? "Why is this stuck?" : "Break into steps"}
      </Button>
    </p>
  );
}
