import { X } from "lucide-react";

import { useRead } from "../api/engine";
import { Sheet } from "../components/Sheet";
import { IconButton, Problem } from "../components/controls";
import { useFormats } from "../format/locale";

/** Each request of a run as it left this machine, laid out to be read. */
export function SentSheet({ id, onClose }: { id: string; onClose: () => void }) {
  const formats = useFormats();
  const { data: requests, error } = useRead("sent", { id });
  return (
    <Sheet label="What was sent" wide onClose={onClose}>
      <header>
        <h2>What was sent</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      <div className="sheet-body sent">
        {error && <Problem>{error.message}</Problem>}
        <p className="quiet">
          {requests?.length === 0
            ? "Nothing."
            : "This is all of it, but for your key, which goes in a header."}
        </p>
        {requests?.map(({ at, url, body }) => (
          <section key={at + body}>
            <h3>
              {url} <span className="quiet">{formats.moment(at)}</span>
            </h3>
            <pre>{JSON.stringify(JSON.parse(body), null, 2)}</pre>
          </section>
        ))}
      </div>
    </Sheet>
  );
}
