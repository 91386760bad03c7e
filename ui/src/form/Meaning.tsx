import { useRead } from "../api/engine";
import type { Field, ItemKind } from "../api/generated";
import { whenOf } from "../format/item";
import { useFormats } from "../format/locale";
import { capitalised, listed } from "../format/words";

interface Props {
  field: Field;
  kinds: ItemKind[];
  value: string;
  /** For a field that takes names, those that the ledger has. */
  known: string[] | undefined;
}

const READ: Field[] = [
  "date",
  "start",
  "due",
  "incurred",
  "rrule",
  "people",
  "from",
  "to",
  "thread",
  "category",
  "account",
  "other_account",
];
const PAST: ItemKind[] = ["transaction", "repayment", "bill"];
const AHEAD: ItemKind[] = ["action", "obligation", "update"];

/** How a field's words are being read. `monday` is the last one for money that has moved, and else the next. */
export function Meaning({ field, kinds, value, known }: Props) {
  const past = kinds.find((kind) => PAST.includes(kind));
  const ahead = kinds.find((kind) => AHEAD.includes(kind));
  const isOfBoth = field === "date" && past !== undefined && ahead !== undefined;
  const kind = ["category", "account"].includes(field) ? "transaction" : (ahead ?? past ?? kinds[0]);
  const meaning = useMeaning(field, kind, value, known);
  const forPast = useMeaning(field, isOfBoth ? past : undefined, value, known);
  if (meaning && isOfBoth && forPast && forPast !== meaning) {
    return (
      <p className="quiet">
        {meaning} for what is due
        <br />
        {forPast} for money paid or received
      </p>
    );
  }
  return meaning && meaning !== value.trim() && <p className="quiet">{meaning}</p>;
}

function useMeaning(field: Field, kind: ItemKind | undefined, value: string, known: string[] | undefined) {
  const formats = useFormats();
  const enabled = kind !== undefined && READ.includes(field);
  const request = { kind: kind ?? "action", fields: [{ field, value }] };
  const { data: read } = useRead("try_fields", request, { enabled, keep: true });
  if (!read) return undefined;
  const names =
    read.people ??
    [read.thread ?? read.category ?? read.account ?? read.other_account].filter((name) => name !== undefined);
  if (known) return listed(names.map((name) => (known.includes(name) ? name : `${name} (new)`)));
  if (kind === "budget") return read.date && formats.month(read.date);
  if (read.repeats) return capitalised(read.repeats);
  return whenOf({ ...read, date: read.date ?? read.start ?? read.due ?? read.incurred }, formats);
}
