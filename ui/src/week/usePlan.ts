import { useRef, useState } from "react";

import { write } from "../api/engine";
import type { RecordView, Times } from "../api/generated";
import { useShell } from "../shell/context";
import { type Entry, keyOf } from "./entries";

/** An action on the calendar, or one with no day. */
export interface Movable {
  key: string;
  record: RecordView;
  times?: Times | undefined;
  isLater?: boolean;
}

export function isMovable(entry: Entry | Movable | undefined): entry is Entry & Movable {
  return entry?.record?.status === "open";
}

/** Which entry is chosen, and moving entries. Each move is one step for undo. */
export function usePlan(onDay: (day: string) => void) {
  const { say, complain } = useShell();
  const [chosen, choose] = useState<string>();
  /** Where an entry is drawn until its move has been written. */
  const [pending, setPending] = useState<Movable>();
  // Keys can come faster than moves are written, so each starts from where the one before has put it.
  const last = useRef<Promise<Movable | undefined>>(undefined);

  function move(entry: Movable, where: (from: Times | undefined) => Times | undefined) {
    const from =
      last.current?.then((moved) => (moved?.key === entry.key ? moved : entry)) ?? Promise.resolve(entry);
    const moved = from.then(async ({ record, times, isLater }) => {
      const to = where(times);
      setPending({ ...entry, times: to });
      const { id, step } = await write("place_action", {
        id: record.id,
        later_day: isLater ? times?.date : undefined,
        to,
      });
      say({ text: step, then: "undo" });
      // While more moves wait, the pending entry stays chosen, so that it still hears the keys.
      if (last.current === own) choose(to ? keyOf(id, to) : id);
      if (to) onDay(to.date);
      return { key: entry.key, record: { ...record, id }, times: to };
    });
    const own: Promise<Movable | undefined> = moved.catch((error: unknown) => void complain(error));
    last.current = own;
    void own.then(() => last.current === own && ((last.current = undefined), setPending(undefined)));
  }
  return { chosen, choose, pending, setPending, move };
}

export type Plan = ReturnType<typeof usePlan>;
