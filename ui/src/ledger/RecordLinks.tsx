import type { RecordView } from "../api/generated";
import { usePages } from "../api/usePages";
import { Part } from "../components/Pane";
import { Button, Problem } from "../components/controls";
import { amountOf, headline, isPartPaid, isPurchase, kindLabel, purposeOf } from "../format/item";
import { type Formats, useFormats } from "../format/locale";
import { capitalised, firstLine } from "../format/words";
import { placeOf, useShell } from "../shell/context";

interface Props {
  records: RecordView[];
  /** `owed` gives what is left of each debt, `dated` leads with the day, `shares` leaves out what they are for, and `brief` fits the dock. */
  look?: "owed" | "dated" | "shares" | "brief";
}

/** A short list of records, each a way to it. */
export function RecordLinks({ records, look = "brief" }: Props) {
  const { go } = useShell();
  const formats = useFormats();
  if (records.length === 0) return null;
  const isBothWays =
    new Set(records.filter(({ amount }) => amount).map(({ direction }) => direction)).size > 1;
  return (
    <ul className="record-links" data-look={look}>
      {records.map((record) => {
        const amount = amountOf(look === "owed" ? { ...record, amount: record.remaining } : record, formats);
        const due = record.date && formats.briefDay(record.date);
        const happened =
          record.incurred ?? record.done_on ?? (record.kind === "action" ? undefined : record.date);
        return (
          <li key={record.id}>
            <button type="button" data-status={record.status} onClick={() => go(placeOf(record))}>
              {look === "dated" && (
                <span className="quiet day">
                  {formats.briefDay(happened ?? formats.dayOf(record.created_at))}
                </span>
              )}
              <span className="clipped">
                {look === "owed" ? owedLabel(record, formats, isBothWays) : label(record, formats, look)}
              </span>
              <span className="quiet">
                {look === "owed" ? (amount ?? due) : (standing(record, formats) ?? due)}
              </span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}

/** A part of a page, which is left out when it has nothing to list. */
export function LinkedPart({ title, ...links }: Props & { title: string }) {
  if (links.records.length === 0) return null;
  return (
    <Part title={title}>
      <RecordLinks {...links} />
    </Part>
  );
}

/** All that belongs to a person, a thread or a bucket, newest first. */
export function History({ id, title }: { id: string; title: string }) {
  const { rows, error, more } = usePages("related", { id }, 15);
  return (
    <Part title={title}>
      {rows && <RecordLinks records={rows} look="dated" />}
      {error && <Problem>{error.message}</Problem>}
      {rows?.length === 0 && <p className="quiet">Nothing in your ledger belongs here yet.</p>}
      {more && (
        <Button look="link" onClick={more}>
          Show earlier
        </Button>
      )}
    </Part>
  );
}

/** For the right-hand column: how much, and what has become of it. */
function standing(record: RecordView, formats: Formats): string | undefined {
  const amount = amountOf(record, formats);
  // Its amount is only its opening balance.
  if (record.kind === "account") return "Account";
  if (record.status === "done") return "Done";
  if (record.someday) return "Someday";
  if (record.status === "settled") return [amount, "settled"].filter(Boolean).join(" ");
  if (record.kind === "transaction" && record.direction === "in") return amount && `+${amount}`;
  return isPartPaid(record) ? `${amountOf({ ...record, amount: record.remaining }, formats)} left` : amount;
}

function label(record: RecordView, formats: Formats, look: Props["look"]): string {
  if (record.kind === "budget") return `${capitalised(record.title)} budget`;
  if (isPurchase(record) && record.date && look === "brief")
    return `${capitalised(record.title)} · ${formats.briefDay(record.date)}`;
  if (record.kind !== "obligation" && record.kind !== "repayment")
    return capitalised(firstLine(record.title));
  const words = headline(record, formats).filter(({ field }) => field !== "amount");
  const purpose = record.kind === "obligation" && look !== "shares" && purposeOf(record);
  return [
    words
      .map(({ text }) => text)
      .join("")
      .trim(),
    purpose,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Under a balance, which has said who. */
function owedLabel(record: RecordView, formats: Formats, isBothWays: boolean): string {
  if (record.kind === "repayment") return `Overpaid · ${record.date && formats.briefDay(record.date)}`;
  if (record.thing)
    return `${capitalised(record.thing)} · ${record.direction === "i_owe" ? "borrowed" : "lent"}`;
  const purpose = purposeOf(record);
  if (!purpose) return kindLabel(record);
  return isBothWays ? `${kindLabel(record)} · ${purpose}` : purpose;
}
