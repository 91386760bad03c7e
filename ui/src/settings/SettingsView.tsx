import "./settings.css";

import { useState } from "react";

import { useFormats } from "../format/locale";
import { capitalised } from "../format/words";
import { useShell } from "../shell/context";
import { Lessons } from "./Lessons";
import { LiveFloor } from "./LiveFloor";
import { THEMES, applyTheme, savedTheme } from "./theme";

export function SettingsView() {
  const { overview } = useShell();
  const formats = useFormats();
  const [theme, setTheme] = useState(savedTheme);
  const language = new Intl.DisplayNames("en", { type: "language" }).of(overview.locale);
  return (
    <main className="settings">
      <div>
        <h1>Settings</h1>
        <section>
          <h2 className="eyebrow" id="theme-title">
            Theme
          </h2>
          <div className="segments" role="group" aria-labelledby="theme-title">
            {THEMES.map((name) => (
              <button
                type="button"
                key={name}
                aria-pressed={name === theme}
                onClick={() => {
                  applyTheme(name);
                  setTheme(name);
                }}
              >
                {capitalised(name)}
              </button>
            ))}
          </div>
        </section>
        <Lessons />
        <LiveFloor />
        <section>
          <h2 className="eyebrow">This device</h2>
          <dl className="facts">
            <div>
              <dt>Dates and money</dt>
              <dd>
                {language}, {formats.money("1234", overview.currency)}
              </dd>
            </div>
            <div>
              <dt>Vault</dt>
              <dd>{overview.vault}</dd>
            </div>
          </dl>
        </section>
      </div>
    </main>
  );
}
