import { type FormEvent, type ReactNode, useState } from "react";

import { toFailure } from "../api/call";
import { Problem } from "../components/controls";

interface Props {
  label: ReactNode;
  value: string;
  onSave: (typed: string) => Promise<void>;
  /** A control at the end of the row. */
  children?: ReactNode;
}

/** One value that is saved on Enter, or on leaving it. */
export function SettingRow({ label, value, onSave, children }: Props) {
  const [typed, setTyped] = useState(value);
  const [problem, setProblem] = useState<string>();

  function save(event?: FormEvent) {
    event?.preventDefault();
    setProblem(undefined);
    if (typed !== value) onSave(typed).catch((error: unknown) => setProblem(toFailure(error).message));
  }

  return (
    <form className="setting-row" onSubmit={save}>
      <label>
        <span>{label}</span>
        <input
          value={typed}
          aria-invalid={problem !== undefined}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
          onBlur={() => save()}
        />
      </label>
      <span>{children}</span>
      {problem && <Problem>{problem}</Problem>}
    </form>
  );
}
