import { useRead } from "../api/engine";
import type { Preference } from "../api/generated";
import { useFormats } from "../format/locale";
import { ReferenceRates } from "./ReferenceRates";
import type { Page } from "./page";

const LOCALES =
  "en-US en-GB en-IE en-AU en-NZ en-CA en-IN en-ZA en-SG en-PH en-NG de-DE de-AT de-CH fr-FR fr-CA es-ES es-MX it-IT nl-NL pt-PT pt-BR pl-PL cs-CZ sv-SE nb-NO da-DK fi-FI tr-TR ja-JP ko-KR zh-CN".split(
    " ",
  );

/** How dates and money are read and shown. */
export function Region({ settings, onChange }: Omit<Page, "save">) {
  const { locale, currency } = settings;
  const formats = useFormats();
  const { data: codes = [] } = useRead("currencies", {}, { neverChanges: true });
  const languages = new Intl.DisplayNames("en", { type: "language", languageDisplay: "standard" });
  const currencies = new Intl.DisplayNames("en", { type: "currency" });
  const choice = (
    name: Preference,
    label: string,
    value: string,
    all: string[],
    shown: (code: string) => string | undefined,
  ) => (
    <div className="setting-row">
      <label>
        <span>{label}</span>
        <select value={value} onChange={({ target }) => onChange(name, target.value)}>
          {[...new Set([...all, value])].map((code) => (
            <option key={code} value={code}>
              {shown(code)}
            </option>
          ))}
        </select>
      </label>
    </div>
  );
  const sixthOfJuly = new Date(2027, 6, 6).toLocaleDateString(locale);
  return (
    <section>
      <h2 className="eyebrow">Dates and money</h2>
      {choice("locale", "Locale", locale, LOCALES, (tag) => languages.of(tag))}
      {choice(
        "currency",
        "Home currency",
        currency,
        codes.toSorted(),
        (code) => `${code} · ${currencies.of(code)}`,
      )}
      <p className="quiet">
        The sixth of July is {sixthOfJuly}, and a bare 1234 is {formats.money("1234", currency)}. What you
        have already captured keeps its meaning.{" "}
      </p>
      <ReferenceRates settings={settings} onChange={onChange} />
    </section>
  );
}
