import { useRef } from "react";

import { useRead } from "../api/engine";
import type { MoneyKind } from "../api/generated";
import { useKeys } from "../keys/useKeys";
import { BETWEEN, type Chosen, PERIODS, type Period } from "./filter";
import { MONEY_KINDS } from "./words";

interface Props {
  chosen: Chosen;
  onChange: (chosen: Chosen) => void;
}

type Option = [value: string, label: string];

const named = (names: string[] = []) => [...new Set(names)].map((name): Option => [name, name]);

export function Filters({ chosen, onChange }: Props) {
  const { data: known } = useRead("vocabulary", {});
  const box = useRef<HTMLInputElement>(null);
  useKeys({ f: () => (box.current?.focus(), box.current?.select()) });
  const set = (change: Chosen) => onChange({ ...chosen, ...change });
  const names = (field: "category" | "account" | "thread" | "person", label: string, all: string[] = []) =>
    (all.length > 0 || chosen[field] !== undefined) && (
      <Choice
        label={label}
        // The engine takes an empty name to ask for the records that have none.
        options={field === "person" ? named(all) : [["", `No ${field}`], ...named(all)]}
        value={chosen[field]}
        onChange={(name) => set({ [field]: name })}
      />
    );
  const day = (field: "from" | "to", label: string) => (
    <label>
      {label}
      <input
        type="date"
        max="9999-12-31"
        value={chosen[field] ?? ""}
        onChange={({ target }) => set({ [field]: target.value || undefined })}
      />
    </label>
  );
  return (
    <div className="activity-filters" role="search">
      <input
        ref={box}
        aria-label="Words or an amount"
        placeholder="Find (F)"
        spellCheck={false}
        value={chosen.words ?? ""}
        onChange={({ target }) => set({ words: target.value || undefined })}
        onKeyDown={({ key, currentTarget, nativeEvent }) =>
          ["Enter", "Escape", "ArrowDown"].includes(key) && !nativeEvent.isComposing && currentTarget.blur()
        }
      />
      <Choice
        label="Period"
        options={named(PERIODS)}
        value={chosen.period}
        onChange={(period) => set({ period: period as Period, from: undefined, to: undefined })}
      />
      <Choice
        label="Kind"
        options={Object.entries(MONEY_KINDS)}
        value={chosen.kind}
        onChange={(kind) => set({ kind: kind as MoneyKind })}
      />
      {names("category", "Category", known && [...known.category_groups, ...known.categories].toSorted())}
      {names("account", "Account", known?.accounts)}
      {names("thread", "Thread", known?.threads)}
      {names("person", "Person", known?.people)}
      {chosen.period === BETWEEN && (
        <div className="between-days">
          {day("from", "From")}
          {day("to", "To")}
        </div>
      )}
    </div>
  );
}

interface ChoiceProps {
  label: string;
  options: Option[];
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

/** Shows its label until something is chosen. Options go by their place, as one of the values is empty. */
function Choice({ label, options, value, onChange }: ChoiceProps) {
  // What was chosen may have been renamed since, and must still be there to be seen and cleared.
  const all =
    value === undefined || options.some(([own]) => own === value) ? options : [...options, ...named([value])];
  return (
    <select
      aria-label={label}
      data-chosen={value !== undefined || undefined}
      value={all.findIndex(([own]) => own === value)}
      onChange={({ target }) => onChange(all[Number(target.value)]?.[0])}
    >
      <option value={-1}>{value === undefined ? label : `Any ${label.toLowerCase()}`}</option>
      {all.map(([own, shown], index) => (
        <option key={own} value={index}>
          {shown}
        </option>
      ))}
    </select>
  );
}
