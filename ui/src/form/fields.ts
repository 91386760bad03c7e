// Which fields each kind of item shows, and what an item looks like as text in them.

import type { Direction, Field, ItemKind, ItemView, Typed } from "../api/generated";
import { gridOf, splitValues } from "../bills/grid";
import { FIELD_LABELS, durationOf, leadsOf, isExpense, otherAccountLabel } from "../format/item";
import type { Formats } from "../format/locale";
import { withCurrency } from "./currency";

export type Values = Record<Field, string>;

/** In place of a direction, for a debt or a repayment that the owner has no side in. It is never sent. */
const BETWEEN_OTHERS = "between others";

/** What the owner picks from. Which way the money goes is part of the kind. */
export const SORTS: { label: string; kind: ItemKind; direction?: Direction | typeof BETWEEN_OTHERS }[] = [
  { label: "Action", kind: "action" },
  { label: "Expense", kind: "transaction", direction: "out" },
  { label: "Bill to split", kind: "bill" },
  { label: "Income", kind: "transaction", direction: "in" },
  { label: "Owed to you", kind: "obligation", direction: "owed_to_me" },
  { label: "You owe", kind: "obligation", direction: "i_owe" },
  { label: "You repaid", kind: "repayment", direction: "out" },
  { label: "Repaid to you", kind: "repayment", direction: "in" },
  { label: "Debt between others", kind: "obligation", direction: BETWEEN_OTHERS },
  { label: "Repayment between others", kind: "repayment", direction: BETWEEN_OTHERS },
  { label: "Note", kind: "note" },
  { label: "Person", kind: "person" },
  { label: "Thread", kind: "thread" },
  { label: "Bucket", kind: "bucket" },
  { label: "Account", kind: "account" },
  { label: "Budget", kind: "budget" },
  { label: "Update to a record", kind: "update" },
];

/** A record keeps its kind and stays the owner's or other people's, except that an expense can become a bill. */
export function canBecome(record: ItemView, { kind, direction }: (typeof SORTS)[number]): boolean {
  if (kind === "bill" && isExpense(record)) return true;
  return kind === record.kind && (direction === BETWEEN_OTHERS) === (record.from !== undefined);
}

/** In form order. Those under `more` are folded away until one has a value or is asked for. */
interface Layout {
  main: Field[];
  more: Field[];
}

/** `shares` stands for the grid, which holds `paid` too. */
const LAYOUTS: Record<ItemKind, Layout> = {
  action: {
    main: ["title", "date", "time"],
    more: [
      "end_date",
      "end_time",
      "zone",
      "rrule",
      "start",
      "after_done",
      "remind",
      "duration",
      "priority",
      "place",
      "people",
      "amount",
      "currency",
      "direction",
      "category",
      "account",
      "shared",
      "shares",
      "drafts_itself",
      "scope",
      "proof",
      "labels",
      "thread",
      "section",
      "bucket",
      "steps",
      "notes",
      "waiting",
      "someday",
      "job",
    ],
  },
  transaction: {
    main: ["title", "amount", "currency", "date", "category"],
    more: ["people", "account", "nature", "other_account", "rate", "thread", "bucket", "parts"],
  },
  obligation: {
    main: ["title", "amount", "currency", "people", "date"],
    more: ["incurred", "thing", "nature", "category", "account", "rate", "thread", "bucket"],
  },
  repayment: {
    main: ["title", "amount", "currency", "people", "date"],
    more: ["thing", "nature", "remainder", "account", "rate", "thread", "bucket"],
  },
  bill: {
    main: ["title", "amount", "currency", "shares", "date", "category", "thread"],
    more: ["my_share", "due", "account", "rate", "bucket"],
  },
  note: { main: ["title"], more: ["people", "thread", "bucket"] },
  person: { main: ["title", "aliases", "groups"], more: ["notes"] },
  thread: { main: ["title", "bucket", "stage", "notes", "apart"], more: ["rate"] },
  bucket: { main: ["title", "notes", "apart"], more: [] },
  // The amount of an account is its opening balance.
  account: { main: ["title", "account_type", "currency", "amount", "date", "digits", "aliases"], more: [] },
  budget: { main: ["category", "amount", "thread", "date", "carries"], more: [] },
  update: {
    main: ["target", "date", "time", "amount", "currency", "done"],
    more: ["end_date", "end_time", "zone"],
  },
};

/** The layout for these values. Money that is being added can be made to repeat, and is then an action. */
export function layoutOf(values: Values, isNew: boolean): Layout {
  const kind = values.kind as ItemKind;
  const { main, more } = LAYOUTS[kind];
  if (values.direction === BETWEEN_OTHERS) {
    return {
      main: main.flatMap((field) => (field === "people" ? ["from", "to"] : field)),
      more: more.filter((field) => !["thing", "remainder", "account"].includes(field)),
    };
  }
  if (isNew && ["transaction", "obligation", "bill"].includes(kind)) {
    if (!values.rrule.trim()) return { main: [...main, "rrule"], more };
    // A repeat has one day, which is its date.
    const ofOnePayment: Field[] = ["due", "parts", "other_account"];
    return {
      main: [...main, "rrule", "drafts_itself"],
      more: more.filter((field) => !ofOnePayment.includes(field)),
    };
  }
  return { main, more };
}

/** Whether the values have payers and shares. */
export function isSplit({ kind, shared, amount }: Values): boolean {
  return kind === "bill" || (kind === "action" && shared !== "" && amount !== "");
}

/** The fields that say when something is, which in a repeat are for one day or for the later ones too. */
export const TIMES: Field[] = ["date", "time", "end_date", "end_time", "zone"];

export function toValues(item: ItemView, formats: Formats, homeCurrency: string): Values {
  const tick = (on: boolean | undefined) => (on ? "yes" : "");
  // Beside the name of a zone, the times are that zone's.
  const { date, time, end_date, end_time } = item.in_zone ?? item;
  // An opening balance has its own sign in place of a direction.
  const [amount, direction] = item.opening ? [item.opening, ""] : [item.amount, item.direction ?? ""];
  return {
    kind: item.kind,
    direction: item.from ? BETWEEN_OTHERS : direction,
    from: item.from ?? "",
    to: item.to ?? "",
    ...(item.shared_as || item.shared ? splitValues(gridOf(item, formats)) : { paid: "", shares: "" }),
    my_share: "",
    due: item.due ? formats.typedDay(item.due) : "",
    drafts_itself: tick(item.kind !== "action" || item.drafts_itself),
    title: item.title,
    target: item.target ?? "",
    amount: amount ? formats.typedAmount(amount) : "",
    currency: item.currency ?? homeCurrency,
    thing: item.thing ?? "",
    people: item.people?.join(", ") ?? "",
    aliases: item.aliases?.join(", ") ?? "",
    date: date ? (item.kind === "budget" ? formats.typedMonth : formats.typedDay)(date) : "",
    time: time ? formats.typedTime(time) : "",
    end_date: end_date ? formats.typedDay(end_date) : "",
    end_time: end_time ? formats.typedTime(end_time) : "",
    zone: item.zone ?? "",
    rrule: item.repeats ?? "",
    duration: item.duration ? durationOf(item.duration) : "",
    place: item.place ?? "",
    job: tick(item.job !== undefined),
    scope: item.job?.scope ?? "",
    proof: item.job?.proof ?? "",
    readiness: "",
    waiting: tick(item.waiting),
    done: tick(item.done),
    write_debt: tick(item.write_debt),
    priority: item.priority ?? "",
    nature: item.nature ?? "",
    category: item.category ?? "",
    thread: item.thread ?? "",
    section: item.section ?? "",
    labels: item.labels?.join(", ") ?? "",
    pinned: tick(item.pinned),
    bucket: item.bucket ?? "",
    groups: item.groups?.join(", ") ?? "",
    after_done: tick(item.after_done),
    start: item.start ? formats.typedDay(item.start) : "",
    remind: leadsOf(item) ?? "",
    incurred: item.incurred ? formats.typedDay(item.incurred) : "",
    someday: tick(item.someday),
    shared: tick(item.shared),
    steps: item.steps?.map(({ title, done }) => (done ? `[x] ${title}` : title)).join("\n") ?? "",
    notes: item.notes ?? "",
    remainder: item.remainder ? formats.typedAmount(item.remainder.amount) : "",
    stage: item.stage ?? "active",
    apart: tick(item.apart),
    account: item.account ?? "",
    other_account: item.other_account ?? "",
    parts:
      item.parts?.map((part) => `${part.category}=${formats.typedAmount(part.money.amount)}`).join("\n") ??
      "",
    account_type: item.account_type ?? "",
    digits: item.digits ?? "",
    opening: "",
    carries: tick(item.carries),
    rate:
      item.rates?.map(({ of, worth, to }) => `${of}=${formats.typedAmount(worth)} ${to}`).join("; ") ?? "",
  };
}

/** Only what was changed is sent, so a value that was left alone is never read back from its wording. */
export function changes(typed: Values, start: Partial<Values>): Typed[] {
  const lostItsTime = Boolean(start.zone) && (typed.date === "" || typed.time === "");
  const values = lostItsTime ? { ...typed, zone: "" } : typed;
  const isRetimed = [...TIMES, "rrule" as const].some((field) => values[field] !== (start[field] ?? ""));
  const isUnzoned = Boolean(start.zone) && values.zone === "";
  const { main, more } = layoutOf(values, start.kind === undefined);
  const isRekinded = values.kind !== start.kind;
  const isTurned = isRekinded || values.direction !== start.direction;
  const hasCurrency = values.amount.trim() !== "" || values.kind === "account";
  const isInNewCurrency = hasCurrency && values.currency !== (start.currency ?? "");
  return [...new Set<Field>(["kind", "direction", ...main, ...more, "paid"])]
    .filter((field) => {
      const isChanged = values[field] !== (start[field] ?? "");
      if (field === "direction" && values.kind === "action")
        return isChanged || (isTurned && values.direction !== "");
      if (field === "direction") return isTurned && !["", BETWEEN_OTHERS].includes(values.direction);
      if (field === "from" || field === "to") return isChanged || isTurned;
      // Left to itself, the engine would cut exact amounts down to the decimals of the new currency.
      if (field === "paid" || field === "shares")
        return isSplit(values) && (isChanged || isRekinded || isInNewCurrency);
      if (field === "parts")
        return applies(field, values) && (isChanged || (isInNewCurrency && values.parts !== ""));
      // Naming the other account would make it a transfer again.
      if (field === "other_account") return isChanged && applies(field, values);
      // The sign of a bill's total says whether it is a refund.
      if (field === "amount")
        return isChanged || (isRekinded && values.kind === "bill" && values.amount !== "");
      // Repeating money drafts itself unless it is told not to.
      if (field === "drafts_itself" && values.kind !== "action") return true;
      // The engine takes a time that comes without its zone to be on the owner's clock.
      if (field === "zone") return isChanged || (isRetimed && values.zone !== "");
      if (field === "date") return isChanged || isUnzoned;
      if (field === "time") return isChanged || (isUnzoned && values.date !== "");
      if (field === "scope" || field === "proof") return isChanged && values.job !== "";
      if (field === "currency") return isInNewCurrency;
      return isChanged;
    })
    .map((field) => ({
      field,
      value:
        field === "amount" && isInNewCurrency ? withCurrency(values.amount, values.currency) : values[field],
    }));
}

const OWN_LABELS: Partial<Record<ItemKind | "job", Partial<Record<Field, string>>>> = {
  note: { title: "Note" },
  person: { title: "Name" },
  thread: { title: "Name", rate: "Exchange rates for its records" },
  bucket: { title: "Name", notes: "Purpose" },
  obligation: { title: "What for", date: "Due", from: "Who owes", to: "To whom" },
  repayment: { from: "Who paid", to: "To whom" },
  bill: { amount: "Total" },
  account: { title: "Name", amount: FIELD_LABELS.opening, date: "At the start of" },
  budget: {
    category: "Category, for each month",
    thread: "Or a thread, in all",
    amount: "Limit",
    date: "From the month",
  },
  job: { amount: "Price", date: "Deadline" },
};

/** An action's fields that mean nothing until another has a value. */
const NEEDS: Partial<Record<Field, Field>> = {
  scope: "job",
  proof: "job",
  after_done: "rrule",
  category: "amount",
  account: "amount",
};
/** Those of an action that is a payment. A job's price is none. */
export const OF_PAYMENT: Field[] = ["direction", "shared", "shares", "drafts_itself"];

/** Whether `field` means anything beside the other values. */
export function applies(field: Field, values: Values): boolean {
  if (field === "other_account") return values.nature === "transfer";
  if (field === "parts") return values.nature !== "transfer";
  if (values.kind !== "action") return true;
  if (OF_PAYMENT.includes(field) && (values.amount === "" || values.job !== "")) return false;
  // The grid says who, and which way.
  if (field === "people" || field === "direction") return !isSplit(values);
  return field === "shares" ? isSplit(values) : values[NEEDS[field] ?? "kind"] !== "";
}

export function labelFor(field: Field, { kind, job, rrule, direction }: Values, isNew: boolean): string {
  if (field === "other_account") return otherAccountLabel(direction);
  if (field === "date" && isNew && kind !== "action" && rrule.trim()) return "First due";
  return OWN_LABELS[job && kind === "action" ? "job" : (kind as ItemKind)]?.[field] ?? FIELD_LABELS[field];
}
