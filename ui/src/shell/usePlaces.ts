import { useState } from "react";

import type { Place, ViewName } from "./context";

const REMEMBERED = 50;
const FROM_THE_TOP: ViewName[] = ["inbox", "today"];

/** Where the owner is, and has been. Any other view opens where it was left, and asking for it again starts it afresh. */
export function usePlaces() {
  const [trail, setTrail] = useState<{ place: Place; earlier: Place[] }>({
    place: { view: "inbox" },
    earlier: [],
  });

  const go = (wanted: Place) =>
    setTrail(({ place, earlier }) => {
      const isBare =
        wanted.tab === undefined && wanted.id === undefined && !FROM_THE_TOP.includes(wanted.view);
      const left =
        isBare && wanted.view !== place.view && earlier.findLast(({ view }) => view === wanted.view);
      const isElsewhere = wanted.view !== place.view || wanted.tab !== place.tab;
      return {
        place: { ...(left || wanted) },
        earlier: isElsewhere ? [...earlier, place].slice(-REMEMBERED) : earlier,
      };
    });
  const back = () =>
    setTrail(({ place, earlier }) => ({ place: earlier.at(-1) ?? place, earlier: earlier.slice(0, -1) }));
  /** Opens a capture if the owner is in the inbox by then, and otherwise leaves them be. */
  const showInInbox = (id: string) =>
    setTrail((now) => (now.place.view === "inbox" ? { ...now, place: { view: "inbox", id } } : now));
  return { place: trail.place, go, back: trail.earlier.length > 0 ? back : undefined, showInInbox };
}
