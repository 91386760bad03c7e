import { type KeyboardEvent, useId, useLayoutEffect, useRef, useState } from "react";

import { toFailure } from "../api/call";
import { useRead } from "../api/engine";
import { Button, Problem } from "../components/controls";
import { Completing } from "../form/Completing";
import { useFormats } from "../format/locale";
import type { Grid } from "./grid";
import { type Basis, readNames, withNames } from "./names";

interface Props {
  grid: Grid;
  basis: Basis;
  isDoubted: boolean | undefined;
  onChange: (grid: Grid) => void;
}

/** Takes names as people type them. Enter or Tab turns them into rows. */
export function NamesBox({ grid, basis, isDoubted, onChange }: Props) {
  const id = useId();
  const formats = useFormats();
  const { data: words } = useRead("vocabulary", {});
  const [problem, setProblem] = useState<string>();
  const [isReading, setReading] = useState(false);
  // Typing goes on while the engine reads the names.
  const latest = useRef({ grid, onChange });
  useLayoutEffect(() => void (latest.current = { grid, onChange }));

  const canAdd = grid.names.trim() !== "" && !isReading;
  function add() {
    setReading(true);
    void readNames(grid, basis)
      .then(
        (parts) => latest.current.onChange(withNames(latest.current.grid, grid.names, parts, formats)),
        (error: unknown) => setProblem(toFailure(error).message),
      )
      .finally(() => setReading(false));
  }
  function onKeyDown({ key, currentTarget, nativeEvent }: KeyboardEvent) {
    const isPicking = currentTarget.hasAttribute("aria-activedescendant") || nativeEvent.isComposing;
    if (canAdd && !isPicking && (key === "Enter" || key === "Tab")) add();
  }

  return (
    <div className="field names-box" data-field="shares" data-doubt={isDoubted || undefined}>
      <label htmlFor={id}>Shared with</label>
      <Completing
        id={id}
        label="Shared with"
        placeholder="e.g. Kim and Lee, or the flat except Dev"
        spellCheck={false}
        aria-invalid={problem !== undefined}
        aria-describedby={`${id}-note`}
        data-takes-enter={canAdd || undefined}
        value={grid.names}
        names={grid.names.trim() && words ? [...words.people, ...words.groups] : []}
        isList
        onKeyDown={onKeyDown}
        onText={(names) => {
          if (names === grid.names) return;
          setProblem(undefined);
          onChange({ ...grid, names });
        }}
      />
      {canAdd && (
        <Button look="link" hint="↵" tabIndex={-1} onClick={add}>
          Add
        </Button>
      )}
      <div id={`${id}-note`}>{problem && <Problem>{problem}</Problem>}</div>
    </div>
  );
}
