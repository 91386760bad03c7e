import "./files.css";

import { Download } from "lucide-react";

import { useRead } from "../api/engine";
import type { Attachment } from "../api/generated";
import { call } from "../api/tauri";
import { useShell } from "../shell/context";

/** No SVG: it is a document, and can hold more than a picture. */
const PICTURES = /\.(png|jpe?g|gif|webp)$/i;

/** Files that are in the vault. A click saves a copy to open elsewhere. */
export function Attachments({ files }: { files: Attachment[] }) {
  const { say, complain } = useShell();
  if (files.length === 0) return null;
  const save = ({ sha256 }: Attachment) =>
    void call("save_file", { sha256 }).then((path) => say({ text: `Saved a copy as ${path}` }), complain);
  return (
    <div className="attachments">
      {files.map((file) => (
        <button type="button" key={file.sha256 + file.name} title="Save a copy" onClick={() => save(file)}>
          {PICTURES.test(file.name) && <Picture sha256={file.sha256} />}
          <span>
            <Download aria-hidden /> <span className="clipped">{file.name}</span>
          </span>
        </button>
      ))}
    </div>
  );
}

/** The browser tells one kind of picture from another by its bytes, whatever type is named. */
function Picture({ sha256 }: { sha256: string }) {
  const { data: bytes } = useRead("read_file", { sha256 }, { neverChanges: true });
  return bytes && <img alt="" src={`data:image/png;base64,${bytes.bytes}`} />;
}
