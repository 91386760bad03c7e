import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { IN_BACKGROUND, readOf, writeApart } from "../api/engine";
import type { Contents, Failure, Restored } from "../api/generated";
import { chooseBackup } from "../api/tauri";
import { Line, StackedForm } from "../components/StackedForm";
import { Button, Problem, focusOnMount } from "../components/controls";
import { useFormats } from "../format/locale";
import { useShell } from "../shell/context";
import { LaterChanges } from "./LaterChanges";
import { contentsWords } from "./contents";

/** Shows what a backup holds before it replaces anything. With no `path`, it asks for one. */
export function RestoreSheet({ path: given, onClose }: { path: string; onClose: () => void }) {
  const { say, complain } = useShell();
  const [path, setPath] = useState(given);
  const [chosen, setChosen] = useState<string>();
  const [rollsBack, setRollsBack] = useState(false);
  // A path that is still being typed names no file yet.
  const isWhole = path === chosen || /\.(db|json)$/i.test(path.trim());
  const { queryKey, queryFn } = readOf("restore", { path, dry_run: true });
  // Never kept, since the file can change too. It is slow, so no write waits for it.
  const { data: preview, error } = useQuery<Restored, Failure>({
    queryKey: [IN_BACKGROUND, ...queryKey],
    queryFn,
    enabled: isWhole,
    gcTime: 0,
  });
  const isRollBack = rollsBack && preview?.syncs && preview.replaces;

  async function choose() {
    const file = await chooseBackup();
    if (!file) return;
    setChosen(file);
    setPath(file);
  }

  async function restore() {
    if (!preview) throw new Error("Choose a backup or a JSON export, and look at what it holds first.");
    if (isRollBack) {
      const { restores, not_synced } = await writeApart("roll_back", { path });
      const unreached = not_synced ? ". The sync failed, so your other devices’ newest changes stay" : "";
      say({ text: `Rolled back to ${contentsWords(restores)}${unreached}`, then: "undo" });
    } else {
      const { restores, syncs } = await writeApart("restore", { path, dry_run: false });
      const next = syncs
        ? "Later changes come back at the next sync"
        : "What it replaced is among the backups";
      say({ text: `Restored ${contentsWords(restores)}. ${next}.` });
    }
  }

  return (
    <StackedForm
      title="Restore"
      verb={isRollBack ? "Roll back" : "Restore"}
      onSubmit={restore}
      onClose={onClose}
    >
      {!given && (
        <Line
          label="File"
          placeholder="~/Downloads/QiLife.json"
          ref={focusOnMount}
          value={path}
          onText={setPath}
        >
          <Button onClick={() => void choose().catch(complain)}>Choose…</Button>
        </Line>
      )}
      {error && <Problem>{error.message}</Problem>}
      {isWhole && !preview && !error && <p className="quiet">Checking it.</p>}
      {preview && (
        <>
          <dl className="facts">
            <Held label="It holds" contents={preview.restores} />
            {preview.replaces && <Held label="You have now" contents={preview.replaces} />}
          </dl>
          {preview.damaged.map(({ message }) => (
            <Problem key={message}>{message}</Problem>
          ))}
          {preview.syncs && !preview.replaces && (
            <p className="quiet">
              This vault syncs, so later changes come back at the next sync. To take them back on every
              device, restore first, and then roll back.
            </p>
          )}
          {preview.syncs && preview.replaces && (
            <LaterChanges changes={preview.later} rollsBack={rollsBack} onRollsBack={setRollsBack} />
          )}
          <p className="quiet">What you have now is saved as a backup first.</p>
        </>
      )}
    </StackedForm>
  );
}

function Held({ label, contents }: { label: string; contents: Contents }) {
  const formats = useFormats();
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        {contentsWords(contents)}
        {contents.last_capture && (
          <p className="quiet">Last capture: {formats.moment(contents.last_capture)}</p>
        )}
      </dd>
    </div>
  );
}
