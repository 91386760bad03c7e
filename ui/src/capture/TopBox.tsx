import type { Ref } from "react";

import { inTurn } from "../api/engine";
import { useShell } from "../shell/context";
import { CaptureBox, type CaptureBoxHandle } from "./CaptureBox";
import { useTellSaved } from "./useTellSaved";

const keep = (text: string, isPrivate: boolean) => inTurn("keep_unsent", { text, private: isPrivate });

/** The capture box at the top of the main window. */
export function TopBox({ ref }: { ref: Ref<CaptureBoxHandle> }) {
  const { overview, place, go, thread } = useShell();
  const tell = useTellSaved();
  return (
    <CaptureBox
      ref={ref}
      overview={overview}
      unsent={{ text: overview.unsent, isPrivate: overview.unsent_is_private, keep }}
      thread={thread}
      startsFocused={overview.inbox.waiting === 0 || overview.unsent !== ""}
      onSaved={async (capture, pending) => {
        if ((await tell(capture, pending)) && place.view === "inbox") go({ view: "inbox", id: capture.id });
      }}
    />
  );
}
