import type { Ref } from "react";

import { inTurn, showChanges } from "../api/engine";
import { quoted } from "../format/words";
import { useShell } from "../shell/context";
import { CaptureBox, type CaptureBoxHandle } from "./CaptureBox";

const keep = (text: string, isPrivate: boolean) => inTurn("keep_unsent", { text, private: isPrivate });

/** The capture box at the top of the main window. */
export function TopBox({ ref }: { ref: Ref<CaptureBoxHandle> }) {
  const { overview, place, go, say, complain, thread } = useShell();
  return (
    <CaptureBox
      ref={ref}
      overview={overview}
      unsent={{ text: overview.unsent, isPrivate: overview.unsent_is_private, keep }}
      thread={thread}
      onSaved={async ({ id, text }, pending) => {
        const outcome = await pending.catch(complain);
        if (outcome === "accepted") say({ text: `Accepted ${quoted(text)}`, then: "undo" });
        else if (outcome)
          say({
            text: `Saved ${quoted(text)} to the inbox${outcome === "saved" ? "" : ". It needs a look before it is accepted"}.`,
          });
        await showChanges();
        if (outcome && outcome !== "accepted" && place.view === "inbox") go({ view: "inbox", id });
      }}
    />
  );
}
