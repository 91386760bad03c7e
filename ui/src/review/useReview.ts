import { useState } from "react";

import { toFailure } from "../api/call";
import { write } from "../api/engine";
import type {
  AcceptedRecords,
  CaptureView,
  CardView,
  Changed,
  Field,
  ItemKey,
  Offer,
  Span,
  Typed,
} from "../api/generated";
import { useKept } from "../components/useKept";
import { hasUnsaved } from "../form/unsaved";
import { headlineText } from "../format/item";
import { useFormats } from "../format/locale";
import { quoted } from "../format/words";
import { useShell } from "../shell/context";

/** The card whose form is open, and the field to start in. */
export interface Editing {
  key: ItemKey | "new";
  field?: Field;
}

export type ReviewActions = ReturnType<typeof useReview>;

/** What can be done to the items of one capture, and the form and problem that go with it. */
export function useReview({ draft, id: captureId, status }: CaptureView) {
  const { say } = useShell();
  const formats = useFormats();
  const subjectOf = (key: Editing["key"]) => (key === "new" ? draft.id : `${draft.fingerprint} ${key}`);
  const [opened, edit] = useKept<Editing>(`editing ${draft.fingerprint}`);
  // A form that was left with nothing typed in it would only take the keys of someone passing by.
  const [abandoned] = useState(opened && !hasUnsaved(subjectOf(opened.key)) ? opened : undefined);
  const editing = opened === abandoned ? undefined : opened;
  const [problem, setProblem] = useState<string>();
  const id = draft.id;

  function report(written: Promise<Pick<Changed, "step"> & Pick<AcceptedRecords, "lessons">>) {
    setProblem(undefined);
    written.then(
      ({ step, lessons }) => say({ text: step, then: "undo", lessons }),
      (error: unknown) => setProblem(toFailure(error).message),
    );
  }
  const accepted = (card: CardView) => (reply: AcceptedRecords) => ({
    ...reply,
    step: `Accepted ${quoted(headlineText(card, formats))}`,
  });

  return {
    editing,
    edit,
    subjectOf,
    problem,
    acceptOne(card: CardView) {
      if (!card.complete) return edit({ key: card.key, field: card.doubts[0] });
      report(write("accept", { id, items: [card.key], seen: draft.fingerprint }).then(accepted(card)));
    },
    /** Edit and Save, for a card or for a new item. It rejects with the failure, for the form to show. */
    async save(card: CardView | undefined, fields: Typed[]) {
      const change = card
        ? { items: [card.key], set: [{ item: card.key, fields }] }
        : { items: [], add: fields };
      const { lessons } = await write("accept", { id, seen: draft.fingerprint, ...change });
      const changes = card && fields.length > 0 ? " with your changes" : "";
      say({ text: `Added to your ledger${changes}`, then: "undo", lessons });
      edit(undefined);
    },
    amend: (card: CardView, fields: Typed[]) => report(write("amend", { id, item: card.key, fields })),
    choose: (card: CardView, offer: Offer) => report(write("choose", { id, item: card.key, ...offer })),
    toggleLeftOut: (card: CardView) =>
      report(write("leave_out", { id, item: card.key, left_out: card.decision === "pending" })),
    keepLiteral: (literal: Span[]) => report(write("dismiss", { id, literal })),
    reread() {
      write("reread", { id: captureId }).then(
        () =>
          say(
            status === "rejected" || draft.snoozed_until
              ? { text: "Returned it to the inbox.", then: "undo" }
              : { text: "Read again against your ledger as it is now." },
          ),
        (error: unknown) => setProblem(toFailure(error).message),
      );
    },
  };
}
