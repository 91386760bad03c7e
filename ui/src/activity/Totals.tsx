import type { FoundSums } from "../api/generated";
import { Button } from "../components/controls";
import { groupBy } from "../format/groupBy";
import { useFormats } from "../format/locale";
import { counted } from "../format/words";
import { signedMoney } from "../money/signs";
import { MONEY_KINDS } from "./words";

interface Props {
  sums: FoundSums | undefined;
  filter: string;
  /** Absent with no filter to clear. */
  onClear?: (() => void) | undefined;
}

/** What all the rows that fit the filters come to, for each kind and currency. */
export function Totals({ sums, filter, onClear }: Props) {
  // A transfer goes in or out only as one account sees it, so only then has their sum a meaning.
  const isOfAccount = /(^|\s)account:(?!none)/i.test(filter);
  const formats = useFormats();
  const totals = (sums?.totals ?? []).filter(({ kind }) => kind !== "transfer" || isOfAccount);
  return (
    <>
      <p className="quiet">{sums && counted(sums.count, "record")}</p>
      {onClear && (
        <Button look="link" onClick={onClear}>
          Clear the filters
        </Button>
      )}
      <dl className="activity-totals">
        {[...groupBy(totals, ({ kind }) => kind)].map(([kind, own]) => (
          <div key={kind} data-counts-as={kind}>
            <dt className="quiet">{MONEY_KINDS[kind]}</dt>
            {own.map(({ amount, currency }) => (
              <dd key={currency} className="figure">
                {signedMoney(amount, currency, formats)}
              </dd>
            ))}
          </div>
        ))}
      </dl>
    </>
  );
}
