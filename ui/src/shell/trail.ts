import type { Place, ViewName } from "./context";

/** Where the owner is, and has been. */
export interface Trail {
  place: Place;
  /** Where Back and Forward lead. The nearest is last in each. */
  earlier: Place[];
  later: Place[];
  /** Where each view was left. */
  left: Partial<Record<ViewName, Place>>;
  /** How many times the owner has gone somewhere. Moving in a list does not count. */
  arrivals: number;
}

export const START: Trail = { place: { view: "inbox" }, earlier: [], later: [], left: {}, arrivals: 0 };

const REMEMBERED = 50;
const FROM_THE_TOP: ViewName[] = ["inbox", "today"];

/** `shown` is the open row, which the list chooses itself at first and after a row has left it. */
function here({ place }: Trail, shown: string | undefined): Place {
  return { ...place, id: shown ?? place.id };
}

function arrive(trail: Trail, place: Place): Trail {
  const left = { ...trail.left, [trail.place.view]: trail.place };
  // A copy, because a list takes each new object as a new request for its row.
  return { ...trail, place: { ...place }, left, arrivals: trail.arrivals + 1 };
}

/** Another view opens where it was left, and asking for it again starts it afresh. */
export function go(trail: Trail, wanted: Place, shown?: string): Trail {
  const from = here(trail, shown);
  const isBare =
    wanted.tab === undefined &&
    wanted.id === undefined &&
    wanted.filter === undefined &&
    !FROM_THE_TOP.includes(wanted.view);
  const next = arrive(trail, (isBare && wanted.view !== from.view && trail.left[wanted.view]) || wanted);
  // The inbox opens each new capture, and those are no steps to retrace.
  const isLink = wanted.id !== undefined && wanted.id !== from.id && wanted.view !== "inbox";
  const isElsewhere =
    wanted.view !== from.view || wanted.tab !== from.tab || wanted.filter !== from.filter || isLink;
  return isElsewhere ? { ...next, earlier: [...trail.earlier, from].slice(-REMEMBERED), later: [] } : next;
}

export function back(trail: Trail, shown?: string): Trail {
  const to = trail.earlier.at(-1);
  if (!to) return trail;
  return {
    ...arrive(trail, to),
    earlier: trail.earlier.slice(0, -1),
    later: [...trail.later, here(trail, shown)],
  };
}

export function forward(trail: Trail, shown?: string): Trail {
  const to = trail.later.at(-1);
  if (!to) return trail;
  return {
    ...arrive(trail, to),
    earlier: [...trail.earlier, here(trail, shown)],
    later: trail.later.slice(0, -1),
  };
}

/** Opens a row if the owner is in its view by then. Moving in a list is no step for Back. */
export function select(trail: Trail, view: ViewName, id: string | undefined): Trail {
  return trail.place.view === view ? { ...trail, place: { ...trail.place, id } } : trail;
}
