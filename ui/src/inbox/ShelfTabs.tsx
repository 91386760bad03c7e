import { type InboxShelf, useShell } from "../shell/context";

export function ShelfTabs({ shelf }: { shelf: InboxShelf }) {
  const { overview, go } = useShell();
  const { snoozed, ever_captured } = overview.inbox;
  const tabs: [InboxShelf, string][] = [
    ["waiting", "Waiting"],
    ["snoozed", snoozed > 0 ? `Snoozed ${snoozed}` : "Snoozed"],
    ["all", "All"],
  ];
  if (!ever_captured) return null;
  return (
    <nav className="shelves" aria-label="Captures">
      {tabs.map(([name, label]) => (
        <button
          type="button"
          key={name}
          aria-current={name === shelf}
          onClick={() => go({ view: "inbox", shelf: name })}
        >
          {label}
        </button>
      ))}
    </nav>
  );
}
