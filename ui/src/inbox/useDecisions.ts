import { useState } from "react";

import { call } from "../api/call";
import { write } from "../api/engine";
import type { CaptureView, ReadyAccepted } from "../api/generated";
import { useFormats } from "../format/locale";
import { counted, quoted } from "../format/words";
import { type Notice, useShell } from "../shell/context";

export type Decisions = ReturnType<typeof useDecisions>;

/** The decisions that take whole captures out of the inbox. */
export function useDecisions() {
  const { say, complain } = useShell();
  const formats = useFormats();
  const [leaving, setLeaving] = useState<string[]>([]);

  /** They leave the list before the disk answers, so the next key already acts on the next capture. */
  async function decide(captures: CaptureView[], written: Promise<Notice>) {
    const ids = captures.map(({ id }) => id);
    setLeaving((now) => [...now, ...ids]);
    await written.then((notice) => say({ ...notice, then: "undo" }), complain);
    setLeaving((now) => now.filter((id) => !ids.includes(id)));
  }
  const drafts = (captures: CaptureView[]) => captures.map(({ draft }) => draft.id);

  return {
    leaving,
    accept(capture: CaptureView) {
      const accepted = write("accept", { id: capture.draft.id, seen: capture.draft.fingerprint });
      void decide(
        [capture],
        accepted.then(({ lessons }) => ({ text: `Accepted ${quoted(capture.text)}`, lessons })),
      );
    },
    acceptReady(captures: CaptureView[]) {
      const tell = (reply: ReadyAccepted) =>
        say({ text: outcome(reply), lessons: reply.lessons, ...(reply.accepted > 0 && { then: "undo" }) });
      write("accept_ready", { ids: drafts(captures) }).then(tell, complain);
    },
    reject(captures: CaptureView[]) {
      const rejected = write("reject", { ids: drafts(captures) });
      void decide(
        captures,
        rejected.then(({ step }) => ({ text: step })),
      );
    },
    /** Rejects with the failure, so that the box it was typed in can show it. */
    async snooze(captures: CaptureView[], until: string | undefined) {
      const ends = until && ` until ${formats.moment(await call("try_snooze", { until }))}`;
      const { step } = await write("snooze", { ids: drafts(captures), until });
      say({ text: step + (ends ?? ""), then: "undo" });
    },
  };
}

function outcome({ accepted, skipped_flagged, skipped_unsure }: ReadyAccepted): string {
  const sentences = [
    `Accepted ${counted(accepted, "capture")}.`,
    skipped_flagged > 0 && `Skipped ${skipped_flagged} with a flag.`,
    skipped_unsure > 0 && `Skipped ${skipped_unsure} in doubt.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
