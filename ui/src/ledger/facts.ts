import type { Field, ItemView, RecordView } from "../api/generated";
import {
  ACCOUNT_TYPES,
  FIELD_LABELS,
  PAYMENT_WAYS,
  amountOf,
  categoryPartsOf,
  durationOf,
  leadsOf,
  kindLabel,
  otherAccountLabel,
  ratesOf,
  repeatOf,
  whenOf,
} from "../format/item";
import type { Formats } from "../format/locale";
import { partsText } from "../format/parties";
import { capitalised, listed, quoted } from "../format/words";

interface Fact {
  field: Field;
  label: string;
  text: string;
}

/** Every field that has a value, by name. */
export function facts(item: ItemView & Pick<RecordView, "remaining">, formats: Formats): Fact[] {
  const isDebt = item.kind === "obligation";
  const [isAccount, isBudget] = [item.kind === "account", item.kind === "budget"];
  const left = item.remaining !== item.amount && amountOf({ ...item, amount: item.remaining }, formats);
  const all: [Fact["field"], string | false | undefined, string?][] = [
    [
      "title",
      item.kind === "note" ? quoted(item.title) : capitalised(item.title),
      isDebt ? "What for" : undefined,
    ],
    ["amount", !isAccount && amountOf(item, formats), isBudget ? "Limit" : undefined],
    ["account_type", item.account_type && ACCOUNT_TYPES[item.account_type]],
    ["digits", item.digits],
    ["opening", amountOf({ ...item, amount: item.opening }, formats)],
    ["remainder", left, isDebt ? "Still owed" : "More than owed"],
    ["rate", ratesOf(item, formats)],
    ["thing", item.thing],
    ["people", !item.from && !item.shares && item.people && listed(item.people)],
    ["from", item.from],
    ["to", item.to],
    ["paid", partsText(item.paid, item.currency, formats)],
    ["shares", partsText(item.shares, item.currency, formats)],
    ["direction", item.kind === "action" && item.direction && PAYMENT_WAYS[item.direction]],
    isBudget
      ? ["date", item.date && formats.month(item.date), "From"]
      : ["date", whenOf(item, formats), isDebt ? "Due" : isAccount ? "Opening day" : "When"],
    ["due", item.due && formats.day(item.due)],
    ["incurred", item.incurred && formats.day(item.incurred), "Since"],
    ["start", item.start && formats.day(item.start), "Starts"],
    ["someday", item.someday && "Someday", "When"],
    ["rrule", item.rrule && repeatOf(item)],
    ["remind", item.remind !== undefined && `${leadsOf(item)} before`, "Early reminder"],
    ["shared", item.shared && !item.shares && "Equally with them", "Split"],
    ["drafts_itself", item.drafts_itself && "Goes to the inbox", "When due"],
    ["nature", isDebt && item.nature && (item.nature === "share" ? "Part of a bill" : "An invoice")],
    ["duration", item.duration !== undefined && durationOf(item.duration)],
    ["place", item.place],
    ["scope", item.job?.scope ?? undefined],
    ["proof", item.job?.proof ?? undefined],
    ["priority", item.priority && capitalised(item.priority)],
    ["category", item.category],
    ["parts", categoryPartsOf(item, formats), "Of which"],
    ["account", item.account],
    ["other_account", item.other_account, otherAccountLabel(item.direction)],
    ["carries", item.carries && "Carries over to the next month", "What is left"],
    ["labels", item.labels?.join(", ")],
    ["thread", item.thread],
    ["section", item.section],
    ["bucket", item.bucket],
    ["aliases", item.aliases && listed(item.aliases)],
    ["groups", item.groups && listed(item.groups)],
    ["stage", item.stage && capitalised(item.stage)],
    ["apart", item.apart && "Kept out of your totals", "Its money"],
    ["notes", item.notes && quoted(item.notes)],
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
  const lines = [
    ...changed.map((label) => `${label}: ${was.get(label) ?? "none"} → ${is.get(label) ?? "none"}`),
    ...stepChanges(before, after),
  ];
  return Boolean(before.done) === Boolean(after.done)
    ? lines
    : [after.done ? "Marked done" : "Reopened", ...lines];
}

function stepChanges({ steps: was = [] }: ItemView, { steps: is = [] }: ItemView): string[] {
  const removed = was.filter(({ title }) => !is.some((step) => step.title === title));
  const changed = is.flatMap(({ title, done }) => {
    const old = was.find((step) => step.title === title);
    if (!old) return `Added the step ${quoted(title)}`;
    return old.done === done ? [] : `${done ? "Ticked" : "Unticked"} ${quoted(title)}`;
  });
  return [...changed, ...removed.map(({ title }) => `Removed the step ${quoted(title)}`)];
}
