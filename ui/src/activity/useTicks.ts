import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { Request } from "../api/call";
import { queryClient, readOf } from "../api/engine";
import type { RecordView } from "../api/generated";
import { useShell } from "../shell/context";

export type Ticks = ReturnType<typeof useTicks>;

/** The selected records, by id, since most of them may not have been paged in. `onTick` hears of each addition. */
export function useTicks(
  rows: RecordView[],
  request: Request<"find_totals">,
  onTick: (row?: RecordView) => void = () => {},
) {
  const { arrivals, complain } = useShell();
  const [made, setMade] = useState<{ arrivals: number; ids: string[]; anchor?: string }>({
    arrivals,
    ids: [],
  });
  const choose = (ids: string[], anchor?: string) => setMade({ arrivals, ids, anchor });
  const ticked = made.arrivals === arrivals ? made.ids : [];

  const everything = readOf("find_totals", { ...request, with_ids: true });
  const { data, isFetching } = useQuery({ ...everything, enabled: ticked.length > 0 });
  // A record that has left the table, by an undo or from another device, must not be changed unseen.
  const shown = data && !isFetching ? new Set(data.ids) : undefined;
  const ids = shown ? ticked.filter((id) => shown.has(id)) : ticked;
  if (ids.length < ticked.length) choose(ids, made.anchor);

  return {
    ids,
    toggle(row: RecordView) {
      choose(ids.includes(row.id) ? ids.filter((id) => id !== row.id) : [...ids, row.id], row.id);
      onTick(row);
    },
    /** Adds the rows from the one last ticked, or else from `start`, to this one. */
    extend(row: RecordView, start: RecordView | undefined) {
      const anchor = (ids.length > 0 && made.anchor) || start?.id;
      const [from, to] = [rows.findIndex(({ id }) => id === anchor), rows.indexOf(row)];
      const range = from < 0 ? [row] : rows.slice(Math.min(from, to), Math.max(from, to) + 1);
      choose([...new Set([...ids, ...range.map(({ id }) => id)])], row.id);
      onTick(row);
    },
    selectAll: () =>
      void queryClient.fetchQuery(everything).then((all) => {
        choose(all.ids);
        onTick();
      }, complain),
    clear: () => choose([]),
  };
}
