import { CircleCheck, TriangleAlert } from "lucide-react";

import { useFormats } from "../format/locale";
import { isNegative, unsigned } from "../money/signs";
import { isZero } from "../money/sum";

interface Props {
  day: string;
  bank: string;
  /** The ledger's balance less the bank's. */
  difference: string;
  currency: string;
}

/** How the ledger's balance stands beside the bank's on one day. */
export function Verdict({ day, bank, difference, currency }: Props) {
  const formats = useFormats();
  const matches = isZero(difference);
  const Icon = matches ? CircleCheck : TriangleAlert;
  const gap = `${formats.money(unsigned(difference), currency)} ${isNegative(difference) ? "lower" : "higher"} than`;
  return (
    <p className="bank-verdict" data-matches={matches}>
      <Icon aria-hidden />
      <span>
        {matches ? "Matches" : gap} the bank’s balance of {formats.money(bank, currency)} on{" "}
        {formats.typedDay(day)}.
      </span>
    </p>
  );
}
