import "./files.css";

import { Download } from "lucide-react";
import type { ReactNode } from "react";

import { call } from "../api/call";
import { useRead } from "../api/engine";
import type { Attachment } from "../api/generated";
import { useShell } from "../shell/context";

/** No SVG: it is a document, and can hold more than a picture. */
const PICTURES = /\.(png|jpe?g|jfif|gif|webp)$/i;

/** Files that are in the vault. */
export function Attachments({ files }: { files: Attachment[] }) {
  if (files.length === 0) return null;
  return (
    <div className="attachments">
      {files.map((file) => (
        <SaveCopy key={file.sha256 + file.name} file={file}>
          <Picture file={file} />
        </SaveCopy>
      ))}
    </div>
  );
}

/** A file's name. A click saves a copy to open elsewhere. */
export function SaveCopy({ file: { name, sha256 }, children }: { file: Attachment; children?: ReactNode }) {
  const { say, complain } = useShell();
  const save = () =>
    void call("save_file", { sha256 }).then((path) => say({ text: `Saved a copy as ${path}` }), complain);
  return (
    <button type="button" className="save-copy" title="Save a copy" onClick={save}>
      {children}
      <span>
        <Download aria-hidden /> <span className="clipped">{name}</span>
      </span>
    </button>
  );
}

function Picture({ file }: { file: Attachment }) {
  const picture = usePicture(file);
  return picture && <img alt="" src={picture} />;
}

/** The browser tells one kind of picture from another by its bytes, whatever type is named. */
export function usePicture({ name, sha256, read }: Attachment): string | undefined {
  // One that was too large to read would be too large to show.
  const enabled = PICTURES.test(name) && !(read && "failed" in read);
  const { data } = useRead("read_file", { sha256 }, { enabled, neverChanges: true });
  return data && `data:image/png;base64,${data.bytes}`;
}
