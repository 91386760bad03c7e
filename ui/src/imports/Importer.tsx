import "./imports.css";

import { useEffect, useEffectEvent, useState } from "react";

import { write } from "../api/engine";
import type { Upload } from "../api/generated";
import { type Drag, watchDrags } from "../api/tauri";
import { uploads } from "../files/choosing";
import { isDocument } from "../files/documents";
import { quoted } from "../format/words";
import { isCovered } from "../keys/useKeys";
import { useShell } from "../shell/context";
import { ImportSheet } from "./ImportSheet";

const CHOOSER = "import-chooser";
const MOST_BYTES = 100_000_000;

export function chooseImport() {
  document.getElementById(CHOOSER)?.click();
}

/** Takes a file from the system's dialog, or one that is dropped anywhere on the window. */
export function Importer() {
  const { go, say, complain } = useShell();
  const [file, setFile] = useState<Upload>();
  const [isOver, setOver] = useState(false);

  function take(chosen: File | undefined) {
    if (!chosen) return;
    if (chosen.size > MOST_BYTES)
      return say({
        text: `${quoted(chosen.name)} is over the limit of 100 MB. Export a shorter period.`,
        failed: true,
      });
    uploads([chosen], MOST_BYTES).then(([upload]) => preview(upload), complain);
  }
  function preview(upload: Upload | undefined) {
    // Or the focus would return to the capture box, and not go on to the review.
    if (document.activeElement instanceof HTMLTextAreaElement) document.activeElement.blur();
    setFile(upload);
  }
  function capture(upload: Upload) {
    write("capture", { text: "", files: [upload] }).then(({ id }) => go({ view: "inbox", id }), complain);
  }
  const onDrag = useEffectEvent((drag: Drag) => {
    const isFree = !isCovered();
    setOver(drag.is === "over" && isFree);
    if (drag.is === "refused") complain(drag.failure);
    if (drag.is !== "dropped") return;
    if (isFree && isDocument(drag.file.name)) capture(drag.file);
    else if (isFree) preview(drag.file);
    else say({ text: "Close this first, and then drop the file again.", failed: true });
  });
  useEffect(() => void watchDrags((drag) => onDrag(drag)), []);

  return (
    <>
      <input
        id={CHOOSER}
        type="file"
        hidden
        onChange={({ target }) => {
          take(target.files?.[0]);
          target.value = "";
        }}
      />
      {isOver && <p className="drop-here">Drop it to see what it would add</p>}
      {file && <ImportSheet file={file} onClose={() => setFile(undefined)} />}
    </>
  );
}
