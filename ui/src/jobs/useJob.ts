import { useRead, write } from "../api/engine";
import type { EscrowState, JobStep } from "../api/generated";
import { useShell } from "../shell/context";

export const ESCROW_LABELS: Record<EscrowState, string> = {
  FUNDED: "Money set aside",
  DISPUTED: "Disputed",
  RELEASED: "Paid",
  REFUNDED: "Refunded",
  SPLIT: "Part paid",
};

/** Makes a move on a job. It rejects with the failure, to be shown beside whatever asked for it. */
export type MoveJob = (step: JobStep) => Promise<void>;

export function useMoveJob(id: string): MoveJob {
  const { say } = useShell();
  return (step) => write("move_job", { id, step }).then((moved) => say({ text: moved.step, then: "undo" }));
}

export function useJob(id: string) {
  const { data: job, error } = useRead("show_job", { id });
  return { job, error, move: useMoveJob(id) };
}
