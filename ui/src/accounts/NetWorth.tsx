import { useRead } from "../api/engine";
import type { Worth } from "../api/generated";
import { useFormats } from "../format/locale";
import { listed } from "../format/words";
import { isZero } from "../money/sum";

/** What the accounts come to, with what people owe and are owed. */
export function NetWorth() {
  const formats = useFormats();
  const { data } = useRead("net_worth", {});
  const home = data?.currencies[0];
  if (!home) return null;
  const sums = (part: keyof Omit<Worth, "currency">) =>
    listed(
      data.currencies.flatMap((own) => (isZero(own[part]) ? [] : formats.money(own[part], own.currency))),
    );
  const [held, owed, owing] = [sums("accounts"), sums("owed_to_me"), sums("i_owe")];
  const parts = [held && `${held} in accounts`, owed && `${owed} owed to you`, owing && `you owe ${owing}`];
  return (
    <div className="net-worth">
      <p>
        Net worth <strong>{sums("total") || formats.money(home.total, home.currency)}</strong>
        {data.converted && ` (about ${formats.money(data.converted, home.currency)})`}
        {data.disputed && <span className="quiet"> · with a disputed amount</span>}
      </p>
      {(owed || owing) && <p className="quiet">{parts.filter(Boolean).join(" · ")}</p>}
    </div>
  );
}
