const LOCALES =
  "en-US en-GB en-IE en-AU en-NZ en-CA en-IN en-ZA en-SG en-PH en-NG de-DE de-AT de-CH fr-FR fr-CA es-ES es-MX it-IT nl-NL pt-PT pt-BR pl-PL cs-CZ sv-SE nb-NO da-DK fi-FI tr-TR ja-JP ko-KR zh-CN".split(
    " ",
  );

export function LocaleChoice({ locale, onChoose }: { locale: string; onChoose: (tag: string) => void }) {
  const languages = new Intl.DisplayNames("en", { type: "language", languageDisplay: "standard" });
  return (
    <div className="setting-row">
      <label>
        <span>Locale</span>
        <select value={locale} onChange={({ target }) => onChoose(target.value)}>
          {[...new Set([...LOCALES, locale])].map((tag) => (
            <option key={tag} value={tag}>
              {languages.of(tag)}
            </option>
          ))}
        </select>
      </label>
    </div>
  );
}
