import { useRead } from "../api/engine";
import { useFormats } from "../format/locale";
import { LocaleChoice } from "./LocaleChoice";
import { ReferenceRates } from "./ReferenceRates";
import type { Page } from "./page";

/** How dates and money are read and shown. */
export function Region({ settings, onChange }: Omit<Page, "save">) {
  const { locale, currency } = settings;
  const formats = useFormats();
  const { data: codes = [] } = useRead("currencies", {}, { neverChanges: true });
  const currencies = new Intl.DisplayNames("en", { type: "currency" });
  const sixthOfJuly = new Date(2027, 6, 6).toLocaleDateString(locale);
  return (
    <section>
      <h2 className="eyebrow">Dates and money</h2>
      <LocaleChoice locale={locale} onChoose={(tag) => onChange("locale", tag)} />
      <div className="setting-row">
        <label>
          <span>Home currency</span>
          <select value={currency} onChange={({ target }) => onChange("currency", target.value)}>
            {[...new Set([...codes.toSorted(), currency])].map((code) => (
              <option key={code} value={code}>
                {code} · {currencies.of(code)}
              </option>
            ))}
          </select>
        </label>
      </div>
      <p className="quiet">
        The sixth of July is {sixthOfJuly}, and a bare 1234 is {formats.money("1234", currency)}. What you
        have already captured keeps its meaning.{" "}
      </p>
      <ReferenceRates settings={settings} onChange={onChange} />
    </section>
  );
}
