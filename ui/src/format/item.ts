// How an item or a record is put into words. Each phrase names its field, so it can light its source.

import type { AccountType, Direction, Field, ItemView, Rate, RecordView, Status } from "../api/generated";
import type { Formats } from "./locale";
import { myShareOf, payersOf } from "./parties";
import { capitalised, counted, listed } from "./words";

const DAY = 24 * 60;
const WEEK = 7 * DAY;

export interface Phrase {
  text: string;
  field?: Field;
}

export const FIELD_LABELS: Record<Field, string> = {
  kind: "Kind",
  target: "Record to change",
  people: "Who",
  direction: "Which way",
  amount: "Amount",
  currency: "Currency",
  thing: "Thing",
  title: "Title",
  date: "Date",
  time: "Time",
  end_date: "End date",
  end_time: "End time",
  zone: "Time zone",
  rrule: "Repeats",
  duration: "Duration",
  place: "Place",
  job: "Hand it to someone else",
  scope: "Scope",
  proof: "Proof",
  readiness: "Readiness",
  waiting: "Waiting on someone else",
  done: "Done",
  priority: "Priority",
  category: "Category",
  thread: "Thread",
  section: "Section",
  labels: "Labels",
  pinned: "Pinned",
  bucket: "Bucket",
  nature: "Counts as",
  write_debt: "Also record the debt that this settled",
  aliases: "Also called",
  groups: "Groups",
  after_done: "Count the repeat from when it is done",
  start: "Start on",
  remind: "Warn me before",
  incurred: "Day of the loan or bill",
  someday: "Someday",
  shared: "Split it with others",
  from: "From",
  to: "To",
  paid: "Paid",
  shares: "Shares",
  my_share: "Your share",
  due: "Shares due",
  drafts_itself: "Put it in the inbox when it falls due",
  steps: "Steps",
  notes: "Notes",
  remainder: "Said to remain",
  rate: "Exchange rate",
  stage: "Status",
  apart: "Keep its money out of my totals",
  account: "Account",
  other_account: "Other account",
  parts: "Divided",
  account_type: "Type",
  digits: "Last digits",
  opening: "Opening balance",
  carries: "Carry what is left over to the next month",
};

export const ACCOUNT_TYPES: Record<AccountType, string> = {
  current: "Current account",
  savings: "Savings",
  card: "Card",
  cash: "Cash",
  wallet: "Wallet",
};

/** Which way the money of an action goes. */
export const PAYMENT_WAYS: Record<Direction, string> = {
  out: "You pay it",
  in: "You receive it",
  owed_to_me: "It is owed to you",
  i_owe: "You owe it",
};

/** An imported row that has changed is shown as what it would become. */
export function asItWouldBe<Item extends ItemView>(item: Item): Item {
  return item.becomes ? { ...item, kind: item.becomes } : item;
}

/** Whether its headline is a title and an amount. */
export function isPurchase({ kind }: Pick<ItemView, "kind">): boolean {
  return kind === "transaction" || kind === "bill";
}

/** Plain spending, which can be made a bill. */
export function isExpense({ kind, direction, nature }: ItemView): boolean {
  return kind === "transaction" && direction === "out" && !nature;
}

/** A debt between two other people has no remainder of its own. */
export function isPartPaid({ kind, from, amount, remaining }: RecordView): boolean {
  return kind === "obligation" && !from && remaining !== amount;
}

export function kindLabel(item: ItemView): string {
  switch (item.kind) {
    case "action":
      if (item.job) return "Job";
      if (item.waiting) return "Waiting";
      return item.rrule ? "Repeating action" : "Action";
    case "transaction":
      if (item.nature === "refund" || item.nature === "transfer") return capitalised(item.nature);
      return item.direction === "in" ? "Income" : "Expense";
    case "bill":
      return item.nature === "refund" ? "Shared refund" : "Bill";
    case "obligation":
      if (!item.direction) return item.from ? "Debt between others" : "Debt";
      if (item.thing && !item.amount) return item.direction === "i_owe" ? "Borrowed thing" : "Lent thing";
      return item.direction === "i_owe" ? "You owe" : "Owed to you";
    case "repayment":
      if (item.nature) return capitalised(item.nature);
      return item.thing && !item.amount ? "Returned thing" : "Repayment";
    case "update":
      if (item.deletes) return "Deletion";
      return item.done ? "Completes" : "Change";
    default:
      return capitalised(item.kind);
  }
}

export function amountOf(item: ItemView, formats: Formats): string | undefined {
  return item.amount && item.currency ? formats.money(item.amount, item.currency) : undefined;
}

/** `Household $12.50, Gifts $20.00`: what is not in the purchase's own category. */
export function categoryPartsOf({ parts }: ItemView, formats: Formats): string | undefined {
  return parts
    ?.map(({ category, money }) => `${category} ${formats.money(money.amount, money.currency)}`)
    .join(", ");
}

/** The account, or for a transfer the way that the money went: `Current → Visa`. */
export function accountsOf({ account, other_account: other, direction }: ItemView): string | undefined {
  if (!other) return account;
  const [from, to] = direction === "in" ? [other, account] : [account, other];
  if (from && to) return `${from} → ${to}`;
  return from ? `From ${from}` : `To ${to}`;
}

/** The far end of a transfer is where the money went, or where it came from. */
export function otherAccountLabel(direction: string | undefined): string {
  return direction === "in" ? "From account" : "To account";
}

export function durationOf(minutes: number): string {
  if (minutes % WEEK === 0) return counted(minutes / WEEK, "week");
  if (minutes % DAY === 0) return counted(minutes / DAY, "day");
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  return [hours > 0 && `${hours} h`, rest > 0 && `${rest} min`].filter(Boolean).join(" ");
}

/** Its day and time with their end, and the time in its own zone where that is another. */
export function whenOf(item: ItemView, formats: Formats): string {
  const { date, time, in_zone: there } = item;
  const span = [formats.when(date, time), formats.when(item.end_date, item.end_time)]
    .filter(Boolean)
    .join(" – ");
  if (!there || there.time === time) return span;
  const day = date && there.date !== date ? there.date : undefined;
  return `${span} (${formats.when(day, there.time)} in ${there.place})`;
}

export function repeatOf({ repeats = "", after_done }: ItemView): string {
  return capitalised(repeats) + (after_done ? ", from when it is done" : "");
}

/** Its early reminders, as they can be typed again. */
export function leadsOf({ remind, remind_again = [] }: ItemView): string | undefined {
  return remind === undefined ? undefined : [remind, ...remind_again].map(durationOf).join(", ");
}

function stepsOf({ steps, add_steps, done_steps, evidence }: ItemView): string | undefined {
  const changes = [add_steps && `Adds ${listed(add_steps)}`, done_steps && `Ticks ${listed(done_steps)}`];
  // A model's plan is too long for one line, and is listed below instead.
  if (evidence?.steps && (add_steps ?? done_steps)) return changes.filter(Boolean).join(" · ");
  return steps && `${steps.filter(({ done }) => done).length} of ${counted(steps.length, "step")}`;
}

export function headline(given: ItemView & { status?: Status }, formats: Formats): Phrase[] {
  const item = asItWouldBe(given);
  const money = amountOf(item, formats);
  const amount: Phrase[] = money ? [{ text: money, field: "amount" }] : [];
  const title: Phrase = { text: capitalised(item.title), field: "title" };
  if (item.kind === "update") return [{ text: capitalised(item.target ?? item.title), field: "target" }];
  if (isPurchase(item) || item.kind === "budget")
    return money ? [title, { text: " · " }, ...amount] : [title];
  if (item.kind !== "obligation" && item.kind !== "repayment") return [title];

  const who: Phrase = { text: item.people ? listed(item.people) : "Someone", field: "people" };
  const thing: Phrase | undefined = !money && item.thing ? { text: item.thing, field: "thing" } : undefined;
  const what = amount[0] ?? { text: "…", field: "amount" };
  const say = (...parts: (string | Phrase)[]) =>
    parts.map((part) => (typeof part === "string" ? { text: part } : part));
  if (item.from && item.to) {
    const [from, to]: [Phrase, Phrase] = [
      { text: item.from, field: "from" },
      { text: item.to, field: "to" },
    ];
    if (item.nature === "forgiven") return say(to, " forgave ", from, " ", thing ?? what);
    return say(from, item.kind === "obligation" ? " owes " : " paid ", to, " ", thing ?? what);
  }
  if (item.nature === "netted")
    return say(
      what,
      " netted off what ",
      ...(item.direction === "out" ? ["you owe ", who] : [who, " owes you"]),
    );
  if (item.nature === "forgiven") {
    return item.direction === "out"
      ? say(who, " forgave you ", thing ?? what)
      : say("You forgave ", who, " ", thing ?? what);
  }
  const [has, owes, have, owe] =
    item.status === "settled" ? ["had", "owed", "had", "owed"] : ["has", "owes", "have", "owe"];
  switch (item.direction) {
    case "owed_to_me":
      return thing ? say(who, ` ${has} your `, thing) : say(who, ` ${owes} you `, what);
    case "i_owe":
      return thing ? say(`You ${have} `, who, "’s ", thing) : say(`You ${owe} `, who, " ", what);
    case "in":
      return thing ? say(who, " returned your ", thing) : say(who, " paid you back ", what);
    case "out":
      return thing ? say("You returned ", who, "’s ", thing) : say("You paid ", who, " back ", what);
    default:
      return say(who, " · ", thing ?? what);
  }
}

export function headlineText(item: ItemView, formats: Formats): string {
  return headline(item, formats)
    .map((phrase) => phrase.text)
    .join("");
}

/** The words with which a title only says again that something is owed or was paid. */
const OF_ANY_DEBT = new Set(
  "a an and back borrowed from gave has have i lent loan loaned me my owe owed owes paid repaid returned s sent still the to venmoed you".split(
    " ",
  ),
);

/** What a debt or repayment was for, unless its title only repeats who or what it is. */
export function purposeOf({ title, thing, people = [] }: ItemView): string | undefined {
  const wordsOf = (text: string) => text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const [words, names] = [wordsOf(title), people.flatMap(wordsOf)];
  const known = new Set([...names, ...wordsOf(thing ?? "")]);
  const saysMore = words.filter((word) => !known.has(word) && !OF_ANY_DEBT.has(word)).length > 1;
  const repeatsName = words.some((word) => names.includes(word)) && !saysMore;
  return repeatsName || title.toLowerCase() === thing?.toLowerCase() ? undefined : capitalised(title);
}

/** The details on one line. */
export function detailsText(item: ItemView, formats: Formats): string {
  const values = details(item, formats).filter(({ field }) => field !== "bucket");
  return values.map(({ text }) => text).join(" · ");
}

/** The values that the headline leaves out. */
export function details(given: ItemView, formats: Formats): Required<Phrase>[] {
  const item = asItWouldBe(given);
  const isDebt = item.kind === "obligation" || item.kind === "repayment";
  const title = item.title.toLowerCase();
  const when =
    item.kind === "budget" ? item.date && `From ${formats.month(item.date)}` : whenOf(item, formats);
  const values: [Field, string | false | undefined][] = [
    ["title", isDebt && item.nature !== "forgiven" && item.nature !== "netted" && purposeOf(item)],
    ["done", item.kind === "update" && item.done && "Mark as done"],
    [item.date ? "date" : "time", when && (item.kind === "obligation" ? `Due ${when}` : when)],
    ["paid", item.kind === "bill" && !item.my_share_unknown && payersOf(item)],
    [item.my_share_unknown ? "my_share" : "shares", item.kind === "bill" && myShareOf(item, formats)],
    ["incurred", item.incurred && formats.day(item.incurred)],
    ["start", item.start && `From ${formats.day(item.start)}`],
    ["someday", item.someday && "Someday"],
    ["rrule", item.rrule && repeatOf(item)],
    ["remind", item.remind !== undefined && `Warns ${leadsOf(item)} before`],
    ["steps", stepsOf(item)],
    [
      "remainder",
      item.remainder && `You said ${formats.money(item.remainder.amount, item.remainder.currency)} remains`,
    ],
    ["rate", ratesOf(item, formats)],
    ["duration", item.duration !== undefined && durationOf(item.duration)],
    ["place", item.place],
    ["amount", (item.kind === "action" || item.kind === "update") && amountOf(item, formats)],
    ["direction", item.kind === "action" && item.direction && PAYMENT_WAYS[item.direction]],
    [
      "people",
      !isDebt &&
        item.kind !== "bill" &&
        item.people &&
        (item.shared ? "Split with " : "") + listed(item.people),
    ],
    ["drafts_itself", item.drafts_itself && "To the inbox when due"],
    ["priority", item.priority && `${capitalised(item.priority)} priority`],
    ["category", item.kind !== "action" && item.category?.toLowerCase() !== title && item.category],
    ["parts", categoryPartsOf(item, formats)],
    ["account", accountsOf(item)],
    ["account_type", item.account_type && ACCOUNT_TYPES[item.account_type]],
    ["digits", item.digits && `Ends in ${item.digits}`],
    ["carries", item.carries && "Carries over"],
    ["labels", item.labels?.map((label) => `@${label}`).join(" ")],
    ["thread", item.thread && `#${item.thread}`],
    ["bucket", item.bucket],
    ["aliases", item.aliases && `Also ${listed(item.aliases)}`],
    ["groups", item.groups && capitalised(listed(item.groups))],
    ["apart", item.apart && "Kept apart"],
  ];
  return values.flatMap(([field, text]) => (text ? [{ field, text }] : []));
}

export function rateWords({ of, worth, to }: Rate, formats: Formats): string {
  return `1 ${of} = ${formats.typedAmount(worth)} ${to}`;
}

export function ratesOf({ rates }: { rates?: Rate[] }, formats: Formats): string | undefined {
  return rates?.map((rate) => rateWords(rate, formats)).join(", ");
}
