import { Paperclip, X } from "lucide-react";
import { useRef } from "react";

import type { Upload } from "../api/generated";
import { IconButton } from "../components/controls";

/** One byte over the engine's limit, which is all that it needs to refuse a larger file. */
const MOST_BYTES_READ = 25 * 1024 * 1024 + 1;

export function uploads(files: File[], most = MOST_BYTES_READ): Promise<Upload[]> {
  const read = (file: File) =>
    new Promise<Upload>((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve({ name: file.name, bytes: String(reader.result).split(",")[1] ?? "" });
      reader.onerror = () => reject(`“${file.name}” could not be read. Choose it again.`);
      reader.readAsDataURL(file.slice(0, most));
    });
  return Promise.all(files.map(read));
}

export function AttachButton({ onFiles }: { onFiles: (files: File[]) => void }) {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton icon={Paperclip} label="Attach a photo or file" onClick={() => chooser.current?.click()} />
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </>
  );
}

/** Files that are chosen and not yet saved. */
export function ChosenFiles({ files, onChange }: { files: File[]; onChange: (files: File[]) => void }) {
  if (files.length === 0) return null;
  return (
    <div className="chips">
      {files.map((file, index) => (
        <button
          type="button"
          className="chip"
          key={`${index} ${file.name}`}
          title="Do not attach this"
          onClick={() => onChange(files.filter((other) => other !== file))}
        >
          <Paperclip aria-hidden /> {file.name} <X aria-hidden />
        </button>
      ))}
    </div>
  );
}
