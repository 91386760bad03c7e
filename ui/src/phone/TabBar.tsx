import { Ellipsis } from "lucide-react";

import { type Place, type ViewName, useShell } from "../shell/context";
import { VIEWS } from "../shell/views";

const IN_THE_BAR: ViewName[] = ["inbox", "today", "actions", "money"];
const TABS = [
  ...VIEWS.filter(({ view }) => IN_THE_BAR.includes(view)),
  { view: "settings", label: "More", icon: Ellipsis } as const,
];

export function TabBar({ current, onGo }: { current: ViewName; onGo: (place: Place) => void }) {
  const { overview } = useShell();
  const counts: Partial<Record<ViewName, number>> = { inbox: overview.inbox.waiting, today: overview.due };
  return (
    <nav className="tab-bar" aria-label="Views">
      {TABS.map(({ view, label, icon: Icon }) => (
        <button
          type="button"
          key={view}
          aria-current={view === current ? "page" : undefined}
          onClick={() => onGo({ view })}
        >
          <Icon aria-hidden />
          {label}
          {Boolean(counts[view]) && <span className="count">{counts[view]}</span>}
        </button>
      ))}
    </nav>
  );
}
