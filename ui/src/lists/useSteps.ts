import { useState } from "react";

import type { Request } from "../api/call";
import { write } from "../api/engine";
import type { RecordView, Step } from "../api/generated";
import { useShell } from "../shell/context";

/** An action's steps, and the changes that can be made to them. Each is one step for undo. */
export function useSteps({ id, steps: saved = [] }: RecordView) {
  const { report } = useShell();
  // Shown at once, so that a second change made before the first is saved builds on it.
  const [unsaved, setUnsaved] = useState<Step[]>();
  const steps = unsaved ?? saved;

  function change(request: Request<"change_steps">, next: Step[]) {
    setUnsaved(next);
    report(
      write("change_steps", request).finally(() => setUnsaved((now) => (now === next ? undefined : now))),
    );
  }
  function at(index: number, work: (step: Step, named: { at: number; title: string }) => void) {
    const step = steps[index];
    if (step) work(step, { at: index, title: step.title });
  }
  return {
    id,
    steps,
    add: (lines: string) => change({ id, change: "add", lines }, steps),
    tick: (index: number) =>
      at(index, (step, named) =>
        change(
          { id, change: "tick", ...named, done: !step.done },
          steps.with(index, { ...step, done: !step.done }),
        ),
      ),
    rename: (index: number, to: string) =>
      at(index, (step, named) =>
        change({ id, change: "rename", ...named, to }, steps.with(index, { ...step, title: to })),
      ),
    move: (index: number, to: number) =>
      at(index, (step, named) =>
        change({ id, change: "move", ...named, to }, steps.toSpliced(index, 1).toSpliced(to, 0, step)),
      ),
    remove: (index: number) =>
      at(index, (_, named) => change({ id, change: "remove", ...named }, steps.toSpliced(index, 1))),
    clearTicked: () =>
      change(
        { id, change: "clear_ticked" },
        steps.filter(({ done }) => !done),
      ),
    untickAll: () =>
      change(
        { id, change: "use_again" },
        steps.map((step) => ({ ...step, done: false })),
      ),
  };
}

export type Steps = ReturnType<typeof useSteps>;
