import { Layers, ListChecks, ListFilter } from "lucide-react";

import { useRead } from "../api/engine";
import { capitalised } from "../format/words";
import type { Place } from "./context";

const ICONS = { list: ListChecks, thread: Layers, filter: ListFilter };

/** What is pinned in the sidebar. G and a digit go to each of the first nine. */
export function usePins() {
  const { data: pins = [] } = useRead("pinned", {});
  return pins.map((pin, at) => {
    const place: Place =
      pin.kind === "filter"
        ? { view: "find", filter: pin.filter }
        : pin.kind === "list"
          ? { view: "list", id: pin.id }
          : { view: "threads", tab: "thread", id: pin.id };
    return {
      id: "id" in pin ? pin.id : pin.name,
      label: capitalised(pin.name),
      icon: ICONS[pin.kind],
      count: pin.kind === "list" ? pin.open : 0,
      digit: at < 9 ? String(at + 1) : undefined,
      place,
    };
  });
}
