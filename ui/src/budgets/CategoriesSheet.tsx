import { useState } from "react";

import { toFailure } from "../api/call";
import { useRead } from "../api/engine";
import type { Done } from "../api/generated";
import { Picker } from "../components/Picker";
import { Sheet } from "../components/Sheet";
import { Problem } from "../components/controls";
import { useShell } from "../shell/context";
import { changePicks, namePicks } from "./categoryPicks";

/** Asks for a category or a group, and then for what to do with it. */
export function CategoriesSheet({ onClose }: { onClose: () => void }) {
  const { say } = useShell();
  const { data: categories } = useRead("categories", {});
  const [chosen, setChosen] = useState<string>();
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<string>();
  const [isBusy, setBusy] = useState(false);

  function type(next: string) {
    setText(next);
    setProblem(undefined);
  }
  function choose(name?: string) {
    setChosen(name);
    type("");
  }
  function attempt(change: () => Promise<Done>) {
    if (isBusy) return;
    setBusy(true);
    change()
      .then(({ step }) => {
        say({ text: step, then: "undo" });
        choose();
      })
      .catch((error: unknown) => setProblem(toFailure(error).message))
      .finally(() => setBusy(false));
  }

  const picks = chosen
    ? changePicks(chosen, categories ?? [], text, attempt)
    : namePicks(categories ?? [], text, choose);
  return (
    <Sheet label="Categories" onClose={chosen ? () => choose() : onClose}>
      {/* The sheet outlasts a click on a line, so the cursor must stay in the box. */}
      <div
        role="presentation"
        onMouseDown={(event) => event.target instanceof HTMLInputElement || event.preventDefault()}
      >
        <Picker
          label={chosen ? `Change ${chosen}` : "Categories"}
          placeholder={
            chosen
              ? "Type a new name, a category to merge into, or a group"
              : "Choose a category to rename, merge or group"
          }
          text={text}
          onText={type}
          picks={picks}
          needsChoice={chosen !== undefined}
          lead={
            chosen && (
              <p className="answer" dir="auto">
                {chosen}
              </p>
            )
          }
        >
          {problem && <Problem>{problem}</Problem>}
          {chosen && !problem && (
            <p className="quiet">Its records and budgets follow it. You can undo this.</p>
          )}
          {!chosen && categories && picks.length === 0 && (
            <p className="quiet">There is no category by that name.</p>
          )}
        </Picker>
      </div>
    </Sheet>
  );
}
