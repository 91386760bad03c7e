import { useState } from "react";

import { useRead } from "../api/engine";
import { type Place, placeOf, useShell } from "../shell/context";

/** A record reached from a search or a link may be years down its list, or filtered out of it. */
export function useUnlisted(rows: { id: string }[] | undefined) {
  const { place } = useShell();
  // Only one that was never in the list: one that has just left it must not come back.
  const [seen, setSeen] = useState<Place>();
  const isListed = rows?.some(({ id }) => id === place.id);
  if (isListed && seen !== place) setSeen(place);
  const isBeyond = place.id !== undefined && isListed === false && seen !== place;
  const { data: far, isPending } = useRead("show_record", { id: place.id ?? "" }, { enabled: isBeyond });
  const home = far && placeOf(far);
  const belongs = home?.view === place.view && home.tab === (place.tab ?? home.tab);
  const record = isBeyond && belongs ? far : undefined;
  return { record, isWanted: record !== undefined || (isBeyond && isPending) };
}
