import type { RecordView } from "../api/generated";
import { Part } from "../components/Pane";
import { Button } from "../components/controls";
import { useIsHeld } from "../components/hold";
import { useKeys } from "../keys/useKeys";
import { useShell } from "../shell/context";
import { Checklist } from "./Checklist";
import { useSteps } from "./useSteps";

/** An action's checklist, among its other parts. */
export function StepsPart({ record }: { record: RecordView }) {
  const { go } = useShell();
  const isHeld = useIsHeld();
  const list = useSteps(record);
  const [all, done] = [list.steps.length, list.steps.filter((step) => step.done).length];
  const open = () => go({ view: "list", id: record.id });
  // On a job, L makes it live.
  useKeys({ l: open }, true);
  if (record.done && all === 0 && !isHeld) return null;
  return (
    <Part
      title={all > 0 ? `Steps · ${done} of ${all}` : "Steps"}
      tool={
        all > 0 && (
          <Button look="link" {...(!record.job && { hint: "L" })} onClick={open}>
            Open as a list
          </Button>
        )
      }
    >
      <Checklist list={list} />
    </Part>
  );
}
