import { type KeyboardEvent, useState } from "react";

import { call, toFailure } from "../api/call";
import { write } from "../api/engine";
import type { CardView, DraftId, Failure, Question } from "../api/generated";
import { Button } from "../components/controls";
import { keepsEnter } from "../form/Form";
import { useUnsaved } from "../form/unsaved";
import { useFormats } from "../format/locale";
import { useShell } from "../shell/context";
import { BillGrid } from "./BillGrid";
import { gridOf, splitFields } from "./grid";
import { basisFields, withPendingNames } from "./names";

interface Props {
  draft: DraftId;
  card: CardView;
  questions: Question[];
  /** That of the card's form, which goes on from what was typed here. */
  subject: string;
}

export function isAboutSplit({ field }: Question): boolean {
  return field === "paid" || field === "shares";
}

/** Questions about payers and shares, answered in the grid. Unlike a form, it leaves the keys to the inbox. */
export function BillQuestion({ draft, card, questions, subject }: Props) {
  const formats = useFormats();
  const { overview, say } = useShell();
  const [typed, setTyped] = useUnsaved(subject);
  const [failure, setFailure] = useState<Failure>();
  const grid = typed?.grid ?? gridOf(card, formats);
  const basis = {
    amount: formats.typedAmount(card.amount ?? ""),
    currency: card.currency ?? overview.currency,
    thread: card.thread ?? "",
  };

  async function answer() {
    try {
      const fields = splitFields(await withPendingNames(grid, basis, formats));
      // A draft would take a split that does not add up, and only ask again.
      const { total, problem } = await call("try_bill", { fields: [...basisFields(basis), ...fields] });
      if (total && problem) return setFailure({ code: "split_mismatch", message: problem });
      const { step } = await write("amend", { id: draft, item: card.key, fields });
      setTyped(undefined);
      say({ text: step, then: "undo" });
    } catch (error) {
      setFailure(toFailure(error));
    }
  }

  // Heard on the way down, as in a form.
  function onKeyDownCapture(event: KeyboardEvent) {
    const target = event.target as HTMLElement;
    if (event.key === "Escape" && target.getAttribute("aria-expanded") !== "true") target.blur();
    if (event.key !== "Enter" || event.nativeEvent.isComposing || keepsEnter(target)) return;
    event.preventDefault();
    void answer();
  }

  return (
    <form
      className="question bill-question"
      aria-label="Split"
      onKeyDownCapture={onKeyDownCapture}
      onSubmit={(event) => event.preventDefault()}
    >
      <p>{questions.map(({ question }) => question).join(" ")}</p>
      <BillGrid
        grid={grid}
        basis={basis}
        failure={failure}
        onChange={(next) => setTyped({ ...typed, grid: next })}
      />
      <Button onClick={() => void answer()}>Use this split</Button>
    </form>
  );
}
