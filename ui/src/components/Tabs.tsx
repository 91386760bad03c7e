import { useKeys } from "../keys/useKeys";
import { useShell } from "../shell/context";

export type Tab<Name extends string = string> = readonly [name: Name, label: string];

/** The tab that the owner is on, which is the first until they choose. */
export function useTab<Name extends string>(tabs: readonly [Tab<Name>, ...Tab<Name>[]]): Name {
  const { place } = useShell();
  return (tabs.find(([name]) => name === place.tab) ?? tabs[0])[0];
}

/** The parts of a view. The bracket keys step through them. */
export function Tabs({ tabs }: { tabs: readonly [Tab, ...Tab[]] }) {
  const { place, go } = useShell();
  const current = useTab(tabs);
  const step = (by: number) => () => {
    const next = tabs.findIndex(([name]) => name === current) + by;
    go({ view: place.view, tab: tabs.at(next % tabs.length)?.[0] });
  };
  useKeys({ "]": step(1), "[": step(-1) });
  return (
    <nav className="tabs" aria-label="Parts of this view">
      {tabs.map(([tab, label]) => (
        <button
          type="button"
          key={tab}
          ref={tab === current ? reveal : undefined}
          data-tab={tab}
          aria-current={tab === current}
          onClick={() => go({ view: place.view, tab })}
        >
          {label}
        </button>
      ))}
    </nav>
  );
}

/** On a phone they scroll sideways. */
function reveal(tab: HTMLElement | null) {
  const bar = tab?.parentElement;
  if (bar) bar.scrollLeft += tab.getBoundingClientRect().left - (bar.clientWidth - tab.offsetWidth) / 2;
}
