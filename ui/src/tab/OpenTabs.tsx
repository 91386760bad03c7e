import "./tab.css";

import { useRead } from "../api/engine";
import { KindIcon } from "../components/KindIcon";
import { placeOf, useShell } from "../shell/context";

/** Links to the threads in which somebody is not square, whether or not that is the owner. */
export function OpenTabs() {
  const { go } = useShell();
  const { data: threads = [] } = useRead("open_tabs", {});
  if (threads.length === 0) return null;
  return (
    <nav className="open-tabs" aria-label="Open tabs">
      <span className="quiet">Open tabs</span>
      {threads.map((thread) => (
        <button type="button" className="chip" key={thread.id} onClick={() => go(placeOf(thread))}>
          <KindIcon item={thread} />
          <bdi className="clipped">{thread.title}</bdi>
        </button>
      ))}
    </nav>
  );
}
