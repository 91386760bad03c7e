import "./settings.css";

import { useRead, write } from "../api/engine";
import { CalendarsPage } from "../calendars/CalendarsPage";
import { Tabs, useTab } from "../components/Tabs";
import { Problem } from "../components/controls";
import { DataPage } from "../data/DataPage";
import { PhonesPage } from "../phones/PhonesPage";
import { useShell } from "../shell/context";
import { SyncPage } from "../sync/SyncPage";
import { Anywhere } from "./Anywhere";
import { General } from "./General";
import { Models } from "./Models";
import { type Page, TABS } from "./page";

const PAGES = {
  general: General,
  models: Models,
  sync: SyncPage,
  phone: PhonesPage,
  anywhere: Anywhere,
  calendars: CalendarsPage,
  data: DataPage,
};

export function SettingsView() {
  const { say, complain } = useShell();
  const Shown = PAGES[useTab(TABS)];
  const { data: settings, error } = useRead("settings", {});
  const save: Page["save"] = (name, value) =>
    write("set", { name, value }).then(() => say({ text: "Saved the setting." }));
  return (
    <main className="settings">
      <div>
        <header>
          <h1>Settings</h1>
          <Tabs tabs={TABS} />
        </header>
        {error && <Problem>{error.message}</Problem>}
        {settings && (
          <Shown
            settings={settings}
            save={save}
            onChange={(name, value) => void save(name, value).catch(complain)}
          />
        )}
      </div>
    </main>
  );
}
