import "./files.css";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { call, toFailure } from "../api/call";
import { useRead, writeApart } from "../api/engine";
import type { Attachment } from "../api/generated";
import { Button, Problem } from "../components/controls";
import { quoted } from "../format/words";
import { IS_PHONE } from "../shell/device";
import { isDocument } from "./documents";

/** What was read from a capture's PDFs and pictures, or why they still wait. */
export function FileWords({ files, isPending }: { files: Attachment[]; isPending: boolean }) {
  const unread = isPending ? files.find(({ name, read }) => isDocument(name) && !read) : undefined;
  return (
    <>
      {unread && IS_PHONE && (
        <p className="quiet">{quoted(unread.name)} is kept. Your computer reads it after the next sync.</p>
      )}
      {unread && !IS_PHONE && <Unread name={unread.name} />}
      {files.map(({ sha256, name, read }) => {
        if (!read) return null;
        return "failed" in read ? (
          <Problem key={sha256 + name}>
            {quoted(name)} could not be read: {read.failed}.
          </Problem>
        ) : (
          <details className="file-words" key={sha256 + name}>
            <summary>The words in {quoted(name)}</summary>
            <pre dir="auto">{read.rows.map(({ text }) => text.replaceAll("\t", "   ")).join("\n")}</pre>
          </details>
        );
      })}
    </>
  );
}

function Unread({ name }: { name: string }) {
  const { data: hasModels } = useRead("has_picture_models", {});
  const [isFetching, setFetching] = useState(false);
  const [problem, setProblem] = useState<string>();
  const { data: work } = useQuery({
    queryKey: ["download"],
    queryFn: () => call("show_work", { stop: false }),
    enabled: isFetching,
    refetchInterval: 300,
  });
  function download() {
    setFetching(true);
    setProblem(undefined);
    void writeApart("download_picture_models", {})
      .catch((error: unknown) => setProblem(toFailure(error).message))
      .finally(() => setFetching(false));
  }
  if (hasModels === undefined) return null;
  if (hasModels || isFetching) {
    return (
      <label className="file-work quiet">
        {work && isFetching ? "Downloading the models…" : `Reading ${quoted(name)}…`}
        <progress value={isFetching ? work?.done : undefined} max={work?.total} />
      </label>
    );
  }
  return (
    <div className="file-work">
      <p className="quiet">
        {quoted(name)} has not been read. QiLife reads pictures on this device, with two models that it
        fetches once from modelscope.cn. No picture is sent.
      </p>
      <Button onClick={download}>Download the models (31 MB)</Button>
      {problem && <Problem>{problem}</Problem>}
    </div>
  );
}
