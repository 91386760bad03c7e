import { useId } from "react";
import { ComboBox, Input, ListBox, ListBoxItem, Popover } from "react-aria-components";

import { useRead } from "../api/engine";
import type { Field, ItemKind, Words } from "../api/generated";
import { Problem } from "../components/controls";
import { FIELD_LABELS } from "../format/item";
import { useFormats } from "../format/locale";
import { capitalised, listed } from "../format/words";

interface Props {
  field: Field;
  /** Absent when the field is for items of several kinds. */
  kind?: ItemKind;
  value: string;
  isChanged?: boolean;
  isDoubted?: boolean;
  problem: string | undefined;
  onChange: (value: string) => void;
}

const MOST_SUGGESTIONS = 8;
const SUGGESTED: Partial<Record<Field, keyof Words>> = {
  people: "people",
  thread: "threads",
  category: "categories",
  target: "open_actions",
};
const PLACEHOLDERS: Partial<Record<Field, string>> = {
  date: "fri, 13 March",
  time: "3pm",
  duration: "45 min",
  rrule: "every monday",
};
const TITLE_LABELS: Partial<Record<ItemKind, string>> = {
  note: "Note",
  person: "Name",
  thread: "Name",
  obligation: "What for",
};
const NATURES: Partial<Record<ItemKind, [value: string, label: string][]>> = {
  transaction: [
    ["", "Spending or income"],
    ["refund", "A refund"],
    ["transfer", "A transfer"],
  ],
  obligation: [
    ["", "A loan"],
    ["share", "Part of a bill"],
    ["invoice", "An invoice"],
  ],
};

/** One labelled field. It takes what people type, and says how that is being read. */
export function FieldInput({ field, kind, value, isChanged = true, isDoubted, problem, onChange }: Props) {
  const id = useId();
  const { data: words } = useRead("vocabulary", {});
  if (field === "waiting" || field === "done" || field === "job") {
    return (
      <label className="check wide" data-field={field}>
        <input
          type="checkbox"
          checked={value !== ""}
          onChange={({ target }) => onChange(target.checked ? "yes" : "")}
        />
        {FIELD_LABELS[field]}
      </label>
    );
  }

  const own =
    field === "title" ? kind && TITLE_LABELS[kind] : field === "date" && kind === "obligation" && "Due";
  const shared = {
    id,
    "aria-invalid": problem !== undefined,
    "aria-describedby": `${id}-note`,
    spellCheck: false,
  };
  const typed = {
    ...shared,
    value,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  const named = (names: string[]): [string, string][] => [
    ["", kind ? "None" : ""],
    ...names.map((name): [string, string] => [name, capitalised(name)]),
  ];
  const choices = {
    priority: named(["high", "medium", "low"]),
    bucket: named(words?.buckets ?? []),
    nature: kind && NATURES[kind],
  }[field as string];
  const source = SUGGESTED[field];

  function control() {
    if (choices) {
      return (
        <select {...typed}>
          {choices.map(([name, label]) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
      );
    }
    if (field === "title" && kind === "note") return <textarea rows={4} {...typed} />;
    if (!source) return <input placeholder={PLACEHOLDERS[field]} autoComplete="off" {...typed} />;
    const matches = (words?.[source] ?? []).filter((name) =>
      name.toLowerCase().includes(value.trim().toLowerCase()),
    );
    return (
      <ComboBox
        aria-labelledby={`${id}-label`}
        allowsCustomValue
        items={[...new Set(matches)].slice(0, MOST_SUGGESTIONS).map((name) => ({ id: name }))}
        inputValue={value}
        onInputChange={onChange}
      >
        <Input {...shared} />
        <Popover className="popover" offset={4}>
          <ListBox<{ id: string }>>{(name) => <ListBoxItem>{name.id}</ListBoxItem>}</ListBox>
        </Popover>
      </ComboBox>
    );
  }

  const isWide = ["title", "target", "aliases", "scope", "proof"].includes(field);
  return (
    <div className={isWide ? "field wide" : "field"} data-field={field} data-doubt={isDoubted || undefined}>
      <label htmlFor={id} id={`${id}-label`}>
        {own || FIELD_LABELS[field]}
      </label>
      {control()}
      <div id={`${id}-note`}>
        {problem && <Problem>{problem}</Problem>}
        {!problem && isChanged && value.trim() && (
          <Meaning field={field} kind={kind ?? "action"} value={value} />
        )}
      </div>
    </div>
  );
}

function Meaning({ field, kind, value }: { field: Field; kind: ItemKind; value: string }) {
  const formats = useFormats();
  const enabled = field === "date" || field === "rrule" || field === "people";
  const { data: read } = useRead("try_fields", { kind, fields: [{ field, value }] }, { enabled, keep: true });
  if (!read) return null;
  const meaning = read.rrule
    ? capitalised(formats.repeat(read.rrule))
    : formats.when(read.date, read.time) || listed(read.people ?? []);
  return meaning !== value.trim() && <p className="quiet">{meaning}</p>;
}
