import icon from "../../../icons/icon.svg";
import { useRead } from "../api/engine";
import { useFlags } from "../flags/useFlags";
import { type ViewName, useShell } from "./context";
import { VIEWS } from "./views";

export function Sidebar() {
  const { place, go, overview } = useShell();
  const counts: Partial<Record<ViewName, number>> = {
    inbox: overview.inbox.waiting + (useRead("batches", {}).data?.length ?? 0),
    today: overview.due,
    flags: useFlags().data?.length,
  };
  return (
    <nav className="sidebar" aria-label="Views">
      <div className="brand">
        <img src={icon} alt="" />
        <span>QiLife</span>
      </div>
      {VIEWS.map(({ view, label, icon: Icon, letter }) => (
        <button
          type="button"
          key={view}
          title={`${label} (G then ${letter.toUpperCase()})`}
          aria-current={place.view === view ? "page" : undefined}
          onClick={() => go({ view })}
        >
          <Icon aria-hidden />
          <span className="label">{label}</span>
          {Boolean(counts[view]) && <span className="count">{counts[view]}</span>}
        </button>
      ))}
    </nav>
  );
}
