import type { Field, ItemView, RecordView } from "../api/generated";
import { FIELD_LABELS, amountOf, durationOf, kindLabel } from "../format/item";
import type { Formats } from "../format/locale";
import { capitalised, listed } from "../format/words";

export interface Fact {
  field: Field;
  label: string;
  text: string;
}

/** Every field that has a value, by name. */
export function facts(item: ItemView & Pick<RecordView, "remaining">, formats: Formats): Fact[] {
  const isDebt = item.kind === "obligation";
  const left = item.remaining !== item.amount && amountOf({ ...item, amount: item.remaining }, formats);
  const all: [Field, string | false | undefined, string?][] = [
    ["title", capitalised(item.title), isDebt ? "What for" : undefined],
    ["amount", amountOf(item, formats)],
    ["amount", left, "Still owed"],
    ["thing", item.thing],
    ["people", item.people && listed(item.people)],
    ["date", formats.when(item.date, item.time), isDebt ? "Due" : "When"],
    ["rrule", item.rrule && capitalised(formats.repeat(item.rrule))],
    ["duration", item.duration !== undefined && durationOf(item.duration)],
    ["place", item.place],
    ["scope", item.job?.scope ?? undefined],
    ["proof", item.job?.proof ?? undefined],
    ["priority", item.priority && capitalised(item.priority)],
    ["category", item.category],
    ["thread", item.thread],
    ["bucket", item.bucket],
    ["aliases", item.aliases && listed(item.aliases)],
  ];
  return all.flatMap(([field, text, label]) =>
    text ? [{ field, text, label: label ?? FIELD_LABELS[field] }] : [],
  );
}

/** What differs between two versions of an item, as "Amount: $42.10 → $45.00". */
export function differences(before: ItemView, after: ItemView, formats: Formats): string[] {
  const named = (item: ItemView) =>
    new Map([
      ["Kind", kindLabel(item)],
      ...facts(item, formats).map(({ field, text }) => [FIELD_LABELS[field], text] as const),
    ]);
  const [was, is] = [named(before), named(after)];
  const changed = [...new Set([...was.keys(), ...is.keys()])].filter(
    (label) => was.get(label) !== is.get(label),
  );
  const lines = changed.map((label) => `${label}: ${was.get(label) ?? "none"} → ${is.get(label) ?? "none"}`);
  return Boolean(before.done) === Boolean(after.done)
    ? lines
    : [after.done ? "Marked done" : "Reopened", ...lines];
}
