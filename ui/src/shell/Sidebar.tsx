import type { LucideIcon } from "lucide-react";

import logo from "../../../icons/icon.svg";
import { useRead } from "../api/engine";
import { useFlags } from "../flags/useFlags";
import { useKeys } from "../keys/useKeys";
import { type ViewName, useShell } from "./context";
import { usePins } from "./usePins";
import { VIEWS } from "./views";

export function Sidebar() {
  const { place, go, overview } = useShell();
  const counts: Partial<Record<ViewName, number>> = {
    inbox: overview.inbox.waiting + (useRead("batches", {}).data?.length ?? 0),
    today: overview.due,
    flags: useFlags().data?.length,
  };
  const pins = usePins();
  useKeys(Object.fromEntries(pins.map((pin) => [`g ${pin.digit}`, () => go(pin.place)])));
  const pinned = pins.find(
    (pin) =>
      pin.place.view === place.view &&
      pin.place.id === (pin.place.id && place.id) &&
      pin.place.filter === place.filter,
  );
  const views = VIEWS.map(({ view, label, icon, letter }) => (
    <Link
      key={view}
      {...{ label, icon, letter }}
      count={counts[view]}
      isCurrent={place.view === view && !pinned}
      onClick={() => go({ view })}
    />
  ));
  return (
    <nav className="sidebar" aria-label="Views">
      <div className="brand">
        <img src={logo} alt="" />
        <span>QiLife</span>
      </div>
      {views.slice(0, -1)}
      {pins.length > 0 && <hr />}
      {pins.map((pin) => (
        <Link
          key={pin.id}
          {...pin}
          letter={pin.digit}
          isCurrent={pin === pinned}
          onClick={() => go(pin.place)}
        />
      ))}
      {views.at(-1)}
    </nav>
  );
}

interface LinkProps {
  label: string;
  icon: LucideIcon;
  /** What follows G to reach it. */
  letter: string | undefined;
  count: number | undefined;
  isCurrent: boolean;
  onClick: () => void;
}

function Link({ label, icon: Icon, letter, count, isCurrent, onClick }: LinkProps) {
  return (
    <button
      type="button"
      title={letter ? `${label} (G then ${letter.toUpperCase()})` : label}
      aria-current={isCurrent ? "page" : undefined}
      onClick={onClick}
    >
      <Icon aria-hidden />
      <span className="label clipped">{label}</span>
      {Boolean(count) && <span className="count">{count}</span>}
    </button>
  );
}
