import { useState, useSyncExternalStore } from "react";

import type { Preference } from "../api/generated";
import { Segments } from "../components/Segments";
import { useFormats } from "../format/locale";
import { capitalised } from "../format/words";
import { Lessons } from "./Lessons";
import { Mutes } from "./Mutes";
import { Region } from "./Region";
import { SettingCheck } from "./SettingCheck";
import { SettingRow } from "./SettingRow";
import type { Page } from "./page";
import { THEMES, applyTheme, savedTheme } from "./theme";
import { ZOOMS, applyZoom, savedZoom } from "./zoom";

function onResize(listener: () => void) {
  window.addEventListener("resize", listener);
  return () => window.removeEventListener("resize", listener);
}

export function General({ settings, save, onChange }: Page) {
  const formats = useFormats();
  const [theme, setTheme] = useState(savedTheme);
  const zoom = useSyncExternalStore(onResize, savedZoom);
  const row = (name: Preference, label: string, value: string | number) => (
    <SettingRow
      key={`${name} ${value}`}
      label={label}
      value={String(value)}
      onSave={(typed) => save(name, typed)}
    />
  );
  return (
    <>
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
      <section>
        <h2 className="eyebrow">Size</h2>
        <Segments
          label="Size"
          options={ZOOMS.map((each) => [each, `${each}%`])}
          value={zoom}
          onChange={applyZoom}
        />
      </section>
      <Region settings={settings} onChange={onChange} />
      <section>
        <h2 className="eyebrow">Reminders</h2>
        {row("reminder_hour", "A day with no time reminds at", formats.typedTime(settings.reminder_hour))}
        <SettingCheck
          isOn={settings.notifications}
          onChange={(isOn) => onChange("notifications", String(isOn))}
        >
          Show them as desktop notifications too
        </SettingCheck>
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
    </>
  );
}
