import "../form/form.css";

import { type ComponentProps, type FormEvent, type ReactNode, useState } from "react";

import { toFailure } from "../api/call";
import { Sheet } from "./Sheet";
import { Button, Problem } from "./controls";

interface Props {
  title: string;
  /** The main button's words. */
  verb: string;
  /** Whether what it does cannot be undone. */
  isFinal?: boolean;
  /** The sheet closes when this succeeds, and shows why when it fails. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  /** At the start of the foot. */
  aside?: (attempt: (work: Promise<unknown>) => void) => ReactNode;
  children: ReactNode;
}

/** A sheet with a few labelled lines. */
export function StackedForm({ title, verb, isFinal, onSubmit, onClose, aside, children }: Props) {
  const [problem, setProblem] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  function attempt(work: Promise<unknown>) {
    setProblem(undefined);
    setBusy(true);
    void work
      .then(onClose, (error: unknown) => setProblem(toFailure(error).message))
      .finally(() => setBusy(false));
  }
  function submit(event: FormEvent) {
    event.preventDefault();
    if (!isBusy) attempt(onSubmit());
  }
  return (
    <Sheet label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
      </header>
      <form className="form stacked" onSubmit={submit}>
        {children}
        {problem && <Problem>{problem}</Problem>}
        <footer>
          {aside?.(attempt)}
          <Button onClick={onClose}>Cancel</Button>
          <Button look={isFinal ? "danger" : "primary"} type="submit" aria-disabled={isBusy}>
            {verb}
          </Button>
        </footer>
      </form>
    </Sheet>
  );
}

export function Line({
  label,
  onText,
  children,
  ...input
}: { label: string; onText: (text: string) => void } & ComponentProps<"input">) {
  return (
    <label>
      <span>{label}</span>
      <input
        spellCheck={false}
        autoComplete="off"
        onChange={({ target }) => onText(target.value)}
        {...input}
      />
      {children}
    </label>
  );
}
