import type { LeftApart } from "../api/generated";
import { useFormats } from "../format/locale";
import { listed } from "../format/words";
import { IS_PHONE } from "../shell/device";

/** Says what a converted figure leaves out. */
export function WithoutRate({ amounts, of }: { amounts: LeftApart[]; of?: string }) {
  const formats = useFormats();
  if (amounts.length === 0) return null;
  return (
    <p className="quiet">
      Left out{of && ` of ${of}`}, because there is no exchange rate:{" "}
      {listed(amounts.map(({ kind, amount, currency }) => `${formats.money(amount, currency)} of ${kind}`))}.
      Give the record or its thread a rate{!IS_PHONE && ", or turn on reference rates in Settings"}.
    </p>
  );
}
