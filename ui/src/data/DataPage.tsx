import { useState } from "react";

import { useRead, writeApart } from "../api/engine";
import type { BackedUp, ExportFormat, Occasion, Written } from "../api/generated";
import { Button } from "../components/controls";
import { useFormats } from "../format/locale";
import { chooseImport } from "../imports/Importer";
import { VaultPlace } from "../settings/VaultPlace";
import type { Page } from "../settings/page";
import { useShell } from "../shell/context";
import { RestoreSheet } from "./RestoreSheet";
import { Upkeep } from "./Upkeep";

const EXPORTS: [ExportFormat, string][] = [
  ["json", "Everything (JSON)"],
  ["csv", "Spreadsheet"],
  ["ics", "Calendar"],
  ["markdown", "Markdown"],
  ["hledger", "hledger"],
];
const OCCASIONS: Record<Occasion, string> = {
  daily: "Daily",
  migration: "Before an update",
  import: "Before an import",
  restore: "Before a restore",
  manual: "Made by you",
};

export function DataPage({ settings }: Page) {
  const { say, complain } = useShell();
  const formats = useFormats();
  const { data: backups = [] } = useRead("backups", { newest_good: false });
  const [restoring, setRestoring] = useState<string>();
  const saved = ({ path, damaged: [damage] }: BackedUp | Written) =>
    say(damage ? { text: `Saved ${path}. ${damage.message}`, failed: true } : { text: `Saved ${path}` });
  return (
    <>
      <section className="data-page">
        <h2 className="eyebrow">Import</h2>
        <p className="quiet">
          From your bank (CSV, a spreadsheet, OFX, QFX, QIF or CAMT), Todoist, TickTick, Google Tasks,
          Splitwise, Taskwarrior, todo.txt, a calendar, a Markdown checklist or an email. You see what it
          would add first. You can also drop the file on this window.
        </p>
        <p>
          <Button onClick={chooseImport}>Choose a file</Button>
        </p>
      </section>
      <section>
        <h2 className="eyebrow">Export to your downloads</h2>
        <div className="run-ways">
          {EXPORTS.map(([format, label]) => (
            <Button key={format} onClick={() => void writeApart("export", { format }).then(saved, complain)}>
              {label}
            </Button>
          ))}
        </div>
      </section>
      <section>
        <h2 className="eyebrow">Backups</h2>
        <p className="quiet">
          Made and checked each day, and before anything risky. They are on this disk, so keep an export
          elsewhere too.
        </p>
        {backups.map(({ path, at, occasion, bytes, verified }) => (
          <div className="spread" key={path}>
            <span>
              {formats.moment(at)}{" "}
              <span className="quiet">
                {OCCASIONS[occasion]} · {(bytes / 1e6).toFixed(1)} MB{!verified && " · Partly damaged"}
              </span>
            </span>
            <Button look="link" onClick={() => setRestoring(path)}>
              Restore
            </Button>
          </div>
        ))}
        <div className="run-ways">
          <Button onClick={() => void writeApart("back_up", {}).then(saved, complain)}>Back up now</Button>
          <Button onClick={() => setRestoring("")}>Restore from a file</Button>
        </div>
      </section>
      <Upkeep newest={backups[0]} />
      <VaultPlace settings={settings} />
      {restoring !== undefined && <RestoreSheet path={restoring} onClose={() => setRestoring(undefined)} />}
    </>
  );
}
