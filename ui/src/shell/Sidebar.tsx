import icon from "../../../icons/icon.svg";
import { useShell } from "./context";
import { VIEWS } from "./views";

export function Sidebar() {
  const { place, go, overview } = useShell();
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
          {view === "inbox" && overview.inbox.waiting > 0 && (
            <span className="count">{overview.inbox.waiting}</span>
          )}
        </button>
      ))}
    </nav>
  );
}
