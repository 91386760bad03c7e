import "./actions.css";

import { Plus, X } from "lucide-react";
import { type KeyboardEvent, useRef, useState } from "react";

import type { RecordView, Step } from "../api/generated";
import { Part } from "../components/Pane";
import { IconButton, Kbd } from "../components/controls";
import { useHold } from "../components/hold";
import { useKeys } from "../keys/useKeys";
import { useRecordActions } from "../ledger/useRecordActions";
import { useShell } from "../shell/context";

/** An action's checklist. */
export function Steps({ record }: { record: RecordView }) {
  const { complain } = useShell();
  const { edit } = useRecordActions(record);
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  const [isTyping, setTyping] = useState(false);
  useHold(isTyping);
  // Shown at once, so that a second change made before the first is saved builds on it.
  const [unsaved, setUnsaved] = useState<Step[]>();
  const steps = unsaved ?? record.steps ?? [];
  useKeys({ "+": () => input.current?.focus(), "=": () => input.current?.focus() });

  function save(next: Step[]) {
    setUnsaved(next);
    const value = next.map(({ title, done }) => `[${done ? "x" : " "}] ${title}`).join("\n");
    void edit([{ field: "steps", value }])
      .catch(complain)
      .finally(() => setUnsaved((now) => (now === next ? undefined : now)));
  }

  function add() {
    if (typed.trim()) save([...steps, { title: typed.trim(), done: false }]);
    setTyped("");
  }
  function onBlur() {
    // Going to another window is not leaving the box.
    if (!document.hasFocus()) return;
    add();
    setTyping(false);
  }
  function onKeyDown({ key, nativeEvent, currentTarget }: KeyboardEvent<HTMLInputElement>) {
    if (key === "Escape") currentTarget.blur();
    if (key === "Enter" && !nativeEvent.isComposing) add();
  }

  if (record.done && steps.length === 0 && !isTyping) return null;
  const done = steps.filter((step) => step.done).length;
  return (
    <Part title={steps.length > 0 ? `Steps · ${done} of ${steps.length}` : "Steps"}>
      <ul className="steps">
        {steps.map((step, at) => (
          // oxlint-disable-next-line react/no-array-index-key -- two steps may have the same words
          <li key={at}>
            <label className="check">
              <input
                type="checkbox"
                checked={step.done}
                onChange={() => save(steps.with(at, { ...step, done: !step.done }))}
              />
              <span dir="auto">{step.title}</span>
            </label>
            <IconButton
              icon={X}
              label={`Remove “${step.title}”`}
              onClick={() => save(steps.toSpliced(at, 1))}
            />
          </li>
        ))}
        <li className="new-step">
          <Plus aria-hidden />
          <input
            ref={input}
            aria-label="Add a step"
            placeholder="Add a step"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            onKeyDown={onKeyDown}
            onFocus={() => setTyping(true)}
            onBlur={onBlur}
          />
          <Kbd>+</Kbd>
        </li>
      </ul>
    </Part>
  );
}
