import { useState } from "react";

import { useRead, writeApart } from "../api/engine";
import { toFailure } from "../api/tauri";
import { Button, Problem } from "../components/controls";

/** For a vault that does not open: the newest backup that does. */
export function Rescue() {
  const { data: backups } = useRead("backups", { newest_good: true }, { neverChanges: true });
  const [problem, setProblem] = useState<string>();
  const [newest] = backups ?? [];
  if (!newest)
    return (
      <p>
        {backups ? "None of its backups opens. Put back a copy of the folder." : "Looking for a good backup."}
      </p>
    );
  const restore = () =>
    void writeApart("restore", { path: newest.path, dry_run: false }).catch((error: unknown) =>
      setProblem(toFailure(error).message),
    );
  return (
    <>
      <p>
        The newest good backup is from{" "}
        {new Date(newest.at).toLocaleString(undefined, { dateStyle: "long", timeStyle: "short" })}. The
        damaged file will be kept beside the backups.
      </p>
      {problem && <Problem>{problem}</Problem>}
      <Button look="primary" onClick={restore}>
        Restore that backup
      </Button>
    </>
  );
}
