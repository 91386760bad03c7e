import { useState } from "react";

import { useRead, writeApart } from "../api/engine";
import { Line, StackedForm } from "../components/StackedForm";
import { Problem, focusOnMount } from "../components/controls";
import { useFormats } from "../format/locale";
import { useShell } from "../shell/context";
import { contentsWords } from "./contents";

/** Shows what a backup holds before it replaces anything. With no `path`, it asks for one. */
export function RestoreSheet({ path: given, onClose }: { path: string; onClose: () => void }) {
  const { say } = useShell();
  const formats = useFormats();
  const [path, setPath] = useState(given);
  const isWhole = /\.(db|json)$/i.test(path.trim());
  const { data: preview, error } = useRead(
    "restore",
    { path, dry_run: true },
    { enabled: isWhole, neverChanges: true },
  );
  async function restore() {
    if (!preview)
      throw new Error("Name a backup, or an export that ends in .json, and look at what it holds first.");
    const { restores } = await writeApart("restore", { path, dry_run: false });
    say({ text: `Restored ${contentsWords(restores)}. What it replaced is among the backups.` });
  }
  return (
    <StackedForm title="Restore" verb="Restore" onSubmit={restore} onClose={onClose}>
      {!given && (
        <Line
          label="File"
          placeholder="~/Downloads/QiLife.json"
          ref={focusOnMount}
          value={path}
          onText={setPath}
        />
      )}
      {error && <Problem>{error.message}</Problem>}
      {isWhole && !preview && !error && <p className="quiet">Checking it.</p>}
      {preview && (
        <>
          <dl className="facts">
            {(
              [
                ["It holds", preview.restores],
                ["You have now", preview.replaces],
              ] as const
            ).map(
              ([label, contents]) =>
                contents && (
                  <div key={label}>
                    <dt>{label}</dt>
                    <dd>
                      {contentsWords(contents)}
                      {contents.last_capture && (
                        <p className="quiet">Last capture: {formats.moment(contents.last_capture)}</p>
                      )}
                    </dd>
                  </div>
                ),
            )}
          </dl>
          <p className="quiet">
            What you have now is saved as a backup first.
            {preview.syncs && " This vault syncs, so later changes will come back from your other devices."}
          </p>
        </>
      )}
    </StackedForm>
  );
}
