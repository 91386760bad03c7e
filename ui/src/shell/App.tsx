import "./shell.css";

import { TriangleAlert } from "lucide-react";
import { useMemo } from "react";

import { refresh, useRead } from "../api/engine";
import type { ErrorCode, Failure } from "../api/generated";
import { QuickCapture } from "../capture/QuickCapture";
import { Button } from "../components/controls";
import { Rescue } from "../data/Rescue";
import { FormatsContext, formatsFor } from "../format/locale";
import { Workspace } from "./Workspace";

export const IS_QUICK = location.hash === "#capture";

const CAUSES: Partial<Record<ErrorCode, string>> = {
  disk_full: "The disk is full",
  read_only: "The vault is read-only",
  damaged: "The vault is damaged",
  newer_vault: "This vault needs a newer QiLife",
};

export function App() {
  const { data: overview, error } = useRead("overview", {});
  const locale = overview?.locale;
  const formats = useMemo(() => formatsFor(locale ?? "en-US"), [locale]);
  if (!overview) return error && <Unopened failure={error} />;
  return (
    <FormatsContext value={formats}>
      {IS_QUICK ? <QuickCapture overview={overview} /> : <Workspace overview={overview} />}
    </FormatsContext>
  );
}

function Unopened({ failure }: { failure: Failure }) {
  return (
    <main className="empty unopened">
      <div role="alert">
        <TriangleAlert aria-hidden />
        <h1>{CAUSES[failure.code] ?? "The vault could not be opened"}</h1>
        <p>
          {failure.code === "damaged" ? "Its file cannot be read, and was left as it is." : failure.message}
        </p>
        {failure.code === "damaged" && <Rescue />}
        <Button look={failure.code === "damaged" ? "plain" : "primary"} onClick={() => void refresh()}>
          Try again
        </Button>
      </div>
    </main>
  );
}
