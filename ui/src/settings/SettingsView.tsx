import "./settings.css";

import { useState } from "react";

import { useRead, write } from "../api/engine";
import type { Preference } from "../api/generated";
import { Segments } from "../components/Segments";
import { Problem } from "../components/controls";
import { useFormats } from "../format/locale";
import { capitalised } from "../format/words";
import { useShell } from "../shell/context";
import { Lessons } from "./Lessons";
import { Mutes } from "./Mutes";
import { Region } from "./Region";
import { SettingRow } from "./SettingRow";
import { VaultPlace } from "./VaultPlace";
import { THEMES, applyTheme, savedTheme } from "./theme";

export function SettingsView() {
  const { say, complain } = useShell();
  const formats = useFormats();
  const [theme, setTheme] = useState(savedTheme);
  const { data: settings, error } = useRead("settings", {});
  const save = (name: Preference, value: string) =>
    write("set", { name, value }).then(() => say({ text: "Saved the setting." }));
  const row = (name: Preference, label: string, value: string | number) => (
    <SettingRow
      key={`${name} ${value}`}
      label={label}
      value={String(value)}
      onSave={(typed) => save(name, typed)}
    />
  );
  return (
    <main className="settings">
      <div>
        <h1>Settings</h1>
        {error && <Problem>{error.message}</Problem>}
        <section>
          <h2 className="eyebrow">Theme</h2>
          <Segments
            label="Theme"
            options={THEMES.map((name) => [name, capitalised(name)])}
            value={theme}
            onChange={(name) => {
              applyTheme(name);
              setTheme(name);
            }}
          />
        </section>
        {settings && (
          <>
            <Region settings={settings} onChange={(name, value) => void save(name, value).catch(complain)} />
            <section>
              <h2 className="eyebrow">Reminders</h2>
              {row(
                "reminder_hour",
                "A day with no time reminds at",
                formats.typedTime(settings.reminder_hour),
              )}
              <label className="check">
                <input
                  type="checkbox"
                  checked={settings.notifications}
                  onChange={({ target }) =>
                    void save("notifications", String(target.checked)).catch(complain)
                  }
                />
                Show them as desktop notifications too
              </label>
            </section>
            <section>
              <h2 className="eyebrow">Days before an open loop is flagged</h2>
              {row("overdue_days", "Something overdue", settings.patience.overdue)}
              {row("waiting_days", "Waiting on someone", settings.patience.waiting)}
              {row("debt_days", "A debt untouched", settings.patience.debt)}
              {row("thread_days", "A thread with no next action", settings.patience.thread)}
            </section>
            <Mutes mutes={settings.mutes} />
            <Lessons />
            <section>
              <h2 className="eyebrow">Jobs</h2>
              {row("live_floor", "Lowest price for Live Mode", formats.typedAmount(settings.live_floor))}
            </section>
            <VaultPlace settings={settings} />
          </>
        )}
      </div>
    </main>
  );
}
