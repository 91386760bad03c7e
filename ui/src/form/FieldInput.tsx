import { type ReactNode, useId } from "react";

import { useRead } from "../api/engine";
import type { Field, ItemKind, VocabularyView } from "../api/generated";
import { Problem } from "../components/controls";
import { ACCOUNT_TYPES, FIELD_LABELS, PAYMENT_WAYS } from "../format/item";
import { capitalised } from "../format/words";
import { Completing } from "./Completing";
import { Meaning } from "./Meaning";

interface Props {
  field: Field;
  /** Absent when the field is for many items. */
  kind?: ItemKind;
  /** The kinds of those items. */
  kinds?: ItemKind[];
  label?: string;
  value: string;
  isChanged?: boolean;
  isDoubted?: boolean;
  note?: string | undefined;
  problem: string | undefined;
  /** Shown in place of how the words are being read. */
  children?: ReactNode;
  onChange: (value: string) => void;
}

const TICKED: Field[] = [
  "waiting",
  "done",
  "job",
  "someday",
  "after_done",
  "shared",
  "drafts_itself",
  "apart",
  "carries",
];
const SUGGESTED: Partial<Record<Field, keyof VocabularyView>> = {
  people: "people",
  from: "people",
  to: "people",
  groups: "groups",
  thread: "threads",
  section: "sections",
  labels: "labels",
  category: "categories",
  account: "accounts",
  other_account: "accounts",
  target: "open_actions",
};
const PLACEHOLDERS: Partial<Record<Field, string>> = {
  date: "e.g. fri",
  time: "e.g. 3pm",
  end_date: "e.g. sunday",
  end_time: "e.g. 5pm",
  zone: "e.g. New York",
  duration: "e.g. 45 min",
  rrule: "e.g. every monday",
  start: "e.g. monday",
  due: "e.g. fri",
  remind: "e.g. 2 days, 1 hour",
  rate: "e.g. EUR=0.86",
  groups: "e.g. flat, book club",
  steps: "One a line, with [x] before those that are done",
  digits: "e.g. 4421",
};
/** The ways to file something are easily mixed up, so each says what it is for. */
const PURPOSES: Partial<Record<Field, string>> = {
  bucket: "An area of life, such as Finance.",
  thread: "A matter that ends, such as a trip.",
  section: "A heading within its thread.",
  category: "What the money was for.",
  labels: "Words to filter by, such as phone.",
};
const OWN_PLACEHOLDERS: Partial<Record<ItemKind, typeof PLACEHOLDERS>> = {
  account: { amount: "Negative if you owe it", date: "e.g. 1 Jan" },
  budget: { date: "e.g. March" },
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
  repayment: [
    ["", "Paid"],
    ["forgiven", "Forgiven"],
    ["netted", "Netted against another debt"],
  ],
};

/** One labelled field. It takes what people type, and says how that is being read. */
export function FieldInput({
  field,
  kind,
  kinds = [],
  label = FIELD_LABELS[field],
  value,
  isChanged = true,
  isDoubted,
  note,
  problem,
  children,
  onChange,
}: Props) {
  const id = useId();
  const { data: words } = useRead("vocabulary", {});
  if (TICKED.includes(field)) {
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
    stage: named(["active", "paused", "done"]).slice(1),
    direction: [["", "As its title says"], ...Object.entries(PAYMENT_WAYS)],
    account_type: [["", "Not set"], ...Object.entries(ACCOUNT_TYPES)],
    nature: kind && NATURES[kind],
  }[field as string];
  const placeholder = (kind && OWN_PLACEHOLDERS[kind]?.[field]) ?? PLACEHOLDERS[field];
  const source = SUGGESTED[field];
  const isLong =
    field === "steps" || (field === "notes" && kind !== "bucket") || (field === "title" && kind === "note");

  function control() {
    if (choices) {
      return (
        <select {...typed}>
          {choices.map(([name, shown]) => (
            <option key={name} value={name}>
              {shown}
            </option>
          ))}
        </select>
      );
    }
    if (isLong)
      return (
        <textarea
          rows={Math.min(24, Math.max(field === "title" ? 6 : 3, value.split("\n").length + 1))}
          placeholder={placeholder}
          {...typed}
        />
      );
    if (!source) return <input placeholder={placeholder} autoComplete="off" {...typed} />;
    return (
      <Completing
        {...shared}
        label={label}
        placeholder={placeholder}
        value={value}
        names={words?.[source] ?? []}
        isList={
          field === "groups" ||
          field === "labels" ||
          (field === "people" && kind !== "obligation" && kind !== "repayment")
        }
        onText={onChange}
      />
    );
  }

  const isWide = ["title", "target", "scope", "proof", "steps", "notes"].includes(field);
  return (
    <div className={isWide ? "field wide" : "field"} data-field={field} data-doubt={isDoubted || undefined}>
      <label htmlFor={id}>{label}</label>
      {control()}
      <div id={`${id}-note`}>
        {problem && <Problem>{problem}</Problem>}
        {note && <p className="quiet">{note}</p>}
        {PURPOSES[field] && !note && <p className="quiet">{PURPOSES[field]}</p>}
        {isLong && (
          <p className="quiet while-writing">{field !== "steps" && "Markdown works. "}Ctrl Enter saves.</p>
        )}
        {children}
        {children === undefined && !problem && isChanged && value.trim() && (
          <Meaning
            field={field}
            kinds={kind ? [kind] : kinds}
            value={value}
            known={source && words?.[source]}
          />
        )}
      </div>
    </div>
  );
}
