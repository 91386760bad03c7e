import { useQuery } from "@tanstack/react-query";

import { call } from "../api/call";
import { IN_BACKGROUND, refreshBackground, write } from "../api/engine";
import type { Failure, FlagView } from "../api/generated";
import { useShell } from "../shell/context";

/** The check runs a moment after the last change, so that no decision ever waits for it. */
export function useFlags() {
  return useQuery<FlagView[], Failure>({
    queryKey: [IN_BACKGROUND, "flags"],
    queryFn: () => call("flags", {}),
  });
}

/** The owner's answers to a flag. */
export function useFlagActions({ id, capture, topic, thread }: FlagView) {
  const { report } = useShell();
  const answer = (step: Promise<{ step: string }>) => report(step.finally(refreshBackground));
  return {
    fix: (index: number) => answer(write("fix_flag", { id, capture, fix: index + 1 })),
    dismiss: () => answer(write("dismiss_flag", { id, capture })),
    mute: (inThread: boolean) =>
      topic && answer(write("mute_flags", { topic, thread: inThread ? thread : undefined, muted: true })),
  };
}
