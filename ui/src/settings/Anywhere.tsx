import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { refresh } from "../api/engine";
import { desktop } from "../api/tauri";
import { Problem } from "../components/controls";
import { ChooseFolder } from "../files/ChooseFolder";
import { useShell } from "../shell/context";
import { SettingRow } from "./SettingRow";
import type { Page } from "./page";
import { SettingCheck } from "./SettingCheck";

/** The ways to capture without the window. */
export function Anywhere({ settings, save, onChange }: Page) {
  const { complain } = useShell();
  const { shortcut, phone_folder: folder } = settings;
  const { data: system } = useQuery({
    queryKey: ["desktop", shortcut],
    queryFn: () => desktop(),
    placeholderData: keepPreviousData,
  });
  const check = (label: string, isOn: boolean, set: (isOn: boolean) => void) => (
    <SettingCheck isOn={isOn} onChange={set}>
      {label}
    </SettingCheck>
  );
  return (
    <>
      <section className="anywhere">
        <h2 className="eyebrow">Over any app</h2>
        <SettingRow
          key={shortcut}
          label="Shortcut for the capture window"
          value={shortcut}
          onSave={(typed) => save("shortcut", typed.trim() || "off")}
        />
        {system?.shortcut_problem && <Problem>{system.shortcut_problem}</Problem>}
        {check("Keep running when the window is closed", settings.keep_running, (isOn) =>
          onChange("keep_running", String(isOn)),
        )}
        {check(
          "Start when I log in",
          system?.starts_at_login ?? false,
          (isOn) => void desktop(isOn).then(refresh, complain),
        )}
      </section>
      <section>
        <h2 className="eyebrow">From your phone</h2>
        <p className="quiet">
          Name a folder that your phone syncs. Text, Markdown, emails, photos and PDFs that are put in it
          become captures. Nothing in it is changed or deleted.
        </p>
        <SettingRow
          key={folder}
          label="Folder to watch"
          value={folder}
          onSave={(typed) => save("phone_folder", typed)}
        />
        <p>
          <ChooseFolder onChosen={(path) => onChange("phone_folder", path)} />
        </p>
        {settings.phone_problems.map((problem) => (
          <Problem key={problem}>{problem}</Problem>
        ))}
        {folder &&
          check(
            "Keep a calendar with alarms, and a page of Today and balances, there. They are not encrypted",
            settings.phone_pages,
            (isOn) => onChange("phone_pages", String(isOn)),
          )}
      </section>
    </>
  );
}
