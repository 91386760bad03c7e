import "./form.css";

import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";

import { toFailure } from "../api/call";
import type { Failure, Field } from "../api/generated";
import { Button, Problem } from "../components/controls";
import { useHoldWhileIn } from "../components/hold";
import { holdsCtrl } from "../keys/modifiers";
import { useKeys } from "../keys/useKeys";

interface Props {
  label: string;
  saveLabel: string;
  /** Unset, the first field. */
  startIn?: Field;
  /** The fields on show. A failure in one of them is shown beside it, and any other at the foot. */
  fields: Field[];
  foot?: ReactNode;
  onSave: () => Promise<void>;
  onCancel: () => void;
  /** For a form that is mostly prose: Escape closes it and keeps the words. */
  onLeave?: (() => void) | undefined;
  children: (failure: Failure | undefined) => ReactNode;
}

/** Whether a control has its own use for Enter. */
export function keepsEnter(control: Element): boolean {
  return control.matches("button, textarea, [aria-activedescendant], [data-takes-enter]");
}

/** Enter saves (Ctrl+Enter where it makes a new line), Escape cancels, and the cursor goes to whichever field needs it. */
export function Form({
  label,
  saveLabel,
  startIn,
  fields,
  foot,
  onSave,
  onCancel,
  onLeave,
  children,
}: Props) {
  const form = useRef<HTMLFormElement>(null);
  const isSaving = useRef(false);
  const [failure, setFailure] = useState<Failure>();

  const focus = useEffectEvent((field: Field | undefined) => {
    const control = (within: string) =>
      form.current?.querySelector<HTMLElement>(`${within} :is(input, select, textarea)`);
    const found = control(`[data-field="${field}"]`) ?? (failure ? undefined : control(""));
    form.current?.scrollIntoView({ block: "nearest" });
    found?.focus();
    if (found instanceof HTMLInputElement) found.select();
    if (found instanceof HTMLTextAreaElement) found.setSelectionRange(found.value.length, found.value.length);
  });
  useEffect(() => focus(failure ? failure.field : startIn), [failure, startIn]);

  useHoldWhileIn(form);

  function save() {
    if (isSaving.current) return;
    isSaving.current = true;
    onSave()
      .catch((error: unknown) => setFailure(toFailure(error)))
      .finally(() => (isSaving.current = false));
  }

  useKeys({ "form escape": onLeave ?? onCancel, "form enter": save });

  // Heard on the way down, while a combo box still says whether it has something to pick or close.
  function onKeyDownCapture(event: KeyboardEvent) {
    const target = event.target as HTMLElement;
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape" && target.getAttribute("aria-expanded") !== "true") {
      (onLeave ?? onCancel)();
    } else if (event.key === "Enter" && !event.shiftKey && (holdsCtrl(event) || !keepsEnter(target))) {
      save();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  const isPlaced = failure?.field !== undefined && fields.includes(failure.field);
  return (
    <form
      className="form"
      ref={form}
      aria-label={label}
      onKeyDownCapture={onKeyDownCapture}
      onSubmit={(event) => event.preventDefault()}
    >
      <div className="form-fields">{children(failure)}</div>
      {failure && !isPlaced && <Problem>{failure.message}</Problem>}
      <div className="form-foot">
        <span>{foot}</span>
        <div>
          {" "}
          <Button onClick={onCancel}>Cancel</Button>
          <Button look="primary" hint={onLeave ? "Ctrl ↵" : "↵"} onClick={save}>
            {saveLabel}
          </Button>
        </div>
      </div>
    </form>
  );
}
