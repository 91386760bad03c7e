import { useRef, useState } from "react";

import { toFailure } from "../api/call";
import { useRead, write } from "../api/engine";
import { Picker } from "../components/Picker";
import { Sheet } from "../components/Sheet";
import { Problem } from "../components/controls";
import { counted } from "../format/words";
import { useShell } from "../shell/context";

const FIELDS = {
  category: ["category", "categories"],
  account: ["account", "accounts"],
  thread: ["thread", "threads"],
  people: ["person", "people"],
} as const;

export type Settable = keyof typeof FIELDS;

interface Props {
  ids: string[];
  field: Settable;
  onDone: () => void;
  onClose: () => void;
}

/** Gives many records one category, account, thread or person: a known one, a new one, or none. */
export function SetSheet({ ids, field, onDone, onClose }: Props) {
  const { say } = useShell();
  const { data: words } = useRead("vocabulary", {});
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<string>();
  const isSaving = useRef(false);
  const [noun, source] = FIELDS[field];
  const title = `The ${noun} of ${counted(ids.length, "record")}`;

  function set(value: string) {
    if (isSaving.current) return;
    isSaving.current = true;
    write("edit_many", { ids, fields: [{ field, value }] })
      .then(
        ({ step }) => {
          say({ text: step, then: "undo" });
          onDone();
        },
        (error: unknown) => setProblem(toFailure(error).message),
      )
      .finally(() => (isSaving.current = false));
  }

  const typed = text.trim();
  const place = (name: string) => name.toLowerCase().indexOf(typed.toLowerCase());
  const fitting = (words?.[source] ?? [])
    .filter((name) => place(name) >= 0)
    .toSorted((a, b) => (typed ? place(a) - place(b) || a.length - b.length : a.localeCompare(b)));
  const isNew = typed !== "" && fitting[0]?.toLowerCase() !== typed.toLowerCase();
  const picks = [...fitting, ...(isNew || !typed ? [typed] : [])].map((name) => ({
    id: name,
    label: name || `No ${noun}`,
    detail: isNew && name === typed && `New ${noun}`,
    run: () => set(name),
  }));
  return (
    <Sheet label={title} onClose={onClose}>
      <Picker label={title} placeholder={title} text={text} onText={setText} picks={picks} needsChoice>
        {problem && <Problem>{problem}</Problem>}
      </Picker>
    </Sheet>
  );
}
