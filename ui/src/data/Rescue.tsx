import "./data.css";

import { useState } from "react";

import { toFailure } from "../api/call";
import { useRead, writeApart } from "../api/engine";
import { chooseBackup } from "../api/tauri";
import { Button, Problem } from "../components/controls";

/** For a vault that does not open: the newest backup that does, or a file kept elsewhere. */
export function Rescue() {
  const { data: backups } = useRead("backups", { newest_good: true }, { neverChanges: true });
  const [problem, setProblem] = useState<string>();
  if (!backups) return <p>Looking for a good backup.</p>;
  const [newest] = backups;
  const restore = (file: Promise<string | null>) =>
    void file
      .then((path) => (path ? writeApart("restore", { path, dry_run: false }) : undefined))
      .catch((error: unknown) => setProblem(toFailure(error).message));
  const moment = (at: string) =>
    new Date(at).toLocaleString(undefined, { dateStyle: "long", timeStyle: "short" });
  return (
    <>
      <p>
        {newest
          ? `The newest good backup is from ${moment(newest.at)}.`
          : "It has no backup that opens. You can restore a JSON export, or a backup kept elsewhere."}{" "}
        The damaged file will be kept beside the backups.
      </p>
      {problem && <Problem>{problem}</Problem>}
      <div className="rescue-ways">
        {newest && (
          <Button look="primary" onClick={() => restore(Promise.resolve(newest.path))}>
            Restore that backup
          </Button>
        )}
        <Button onClick={() => restore(chooseBackup())}>Restore from a file</Button>
      </div>
    </>
  );
}
