import { usePages } from "../api/usePages";
import { Button } from "../components/controls";
import { useFormats } from "../format/locale";
import { quoted } from "../format/words";
import { useShell } from "../shell/context";

export function FoundCaptures({ words }: { words: string }) {
  const { go } = useShell();
  const formats = useFormats();
  const { rows, more } = usePages("search_captures", { words });
  return (
    <div className="page found-page">
      {rows?.length === 0 && <p className="quiet">No capture has the words {quoted(words)}.</p>}
      <ul className="record-links">
        {rows?.map(
          (hit) =>
            hit.found === "capture" && (
              <li key={hit.id}>
                <button
                  type="button"
                  onClick={() => go({ view: hit.shelf === "waiting" ? "inbox" : "timeline", id: hit.id })}
                >
                  <span className="clipped" dir="auto">
                    {hit.text.slice(0, 200)}
                  </span>
                  <span className="quiet">{formats.brief(hit.written_at)}</span>
                </button>
              </li>
            ),
        )}
      </ul>
      {more && (
        <Button look="link" onClick={more}>
          Show earlier
        </Button>
      )}
    </div>
  );
}
