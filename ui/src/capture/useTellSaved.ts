import { showChanges } from "../api/engine";
import type { CaptureView } from "../api/generated";
import { quoted } from "../format/words";
import { useShell } from "../shell/context";

export type Outcome = "saved" | "accepted" | "needs a look";

/** Says what became of a capture, and resolves with whether it now waits in the inbox. */
export function useTellSaved() {
  const { say, complain } = useShell();
  return async ({ text }: CaptureView, pending: Promise<Outcome>) => {
    const outcome = await pending.catch(complain);
    const more = outcome === "needs a look" ? ". It needs a look before it is accepted" : "";
    if (outcome === "accepted") say({ text: `Accepted ${quoted(text)}`, then: "undo" });
    else if (outcome) say({ text: `Saved ${quoted(text)} to the inbox${more}.` });
    await showChanges();
    return outcome !== undefined && outcome !== "accepted";
  };
}
