import "./lists.css";

import { Plus, X } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, useRef, useState } from "react";

import { IconButton, Kbd, focusOnMount, reveal } from "../components/controls";
import { useHold } from "../components/hold";
import { useKept } from "../components/useKept";
import { useReorder } from "../components/useReorder";
import { useKeys } from "../keys/useKeys";
import type { Steps } from "./useSteps";

interface Props {
  list: Steps;
  /** The step that the keys act on. */
  cursor?: number;
  onCursor?: (index: number) => void;
  /** Set while that step's words are being changed. */
  onRenamed?: (() => void) | undefined;
}

export function Checklist({ list, cursor, onCursor, onRenamed }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const [typed = "", setTyped] = useKept<string>(`a step for ${list.id}`);
  const [isTyping, setTyping] = useState(false);
  const reorder = useReorder((from, to) => (list.move(from, to), onCursor?.(to)));
  useHold(isTyping);
  useKeys({ "+": () => input.current?.focus(), "=": () => input.current?.focus() });

  function add() {
    if (typed.trim()) list.add(typed);
    setTyped(undefined);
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
  function onPaste(event: ClipboardEvent) {
    const lines = event.clipboardData.getData("text").trim();
    if (!lines.includes("\n")) return;
    event.preventDefault();
    list.add(lines);
  }

  return (
    <ul className="steps">
      {list.steps.map((step, at) => (
        // oxlint-disable-next-line react/no-array-index-key -- two steps may have the same words
        <li
          key={at}
          ref={at === cursor ? reveal : undefined}
          data-index={at}
          aria-current={at === cursor || undefined}
          {...(!onRenamed && reorder(at))}
        >
          {at === cursor && onRenamed ? (
            <input
              ref={focusOnMount}
              aria-label="The step’s words"
              defaultValue={step.title}
              onKeyDown={({ key, currentTarget }) =>
                key === "Escape" ? onRenamed() : key === "Enter" && currentTarget.blur()
              }
              onBlur={({ target: { value } }) => (
                value.trim() && value !== step.title && list.rename(at, value),
                onRenamed()
              )}
            />
          ) : (
            <label className="check">
              <input type="checkbox" checked={step.done} onChange={() => (list.tick(at), onCursor?.(at))} />
              <span dir="auto">{step.title}</span>
            </label>
          )}
          <IconButton icon={X} label={`Remove “${step.title}”`} onClick={() => list.remove(at)} />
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
          onPaste={onPaste}
          onFocus={() => setTyping(true)}
          onBlur={onBlur}
        />
        <Kbd>+</Kbd>
      </li>
    </ul>
  );
}
