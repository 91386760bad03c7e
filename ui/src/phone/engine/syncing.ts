// When the worker syncs, and how. The engine says when the next one is due.

import type { Phone } from "../../../engine/engine.js";
import { toFailure } from "../../api/call";
import { explained, withAnswers } from "./requests";

/** Runs something on the engine, and throws its `Failure`. */
export type OnEngine = <T>(work: (phone: Phone) => T) => T;

/** So that a run of quick decisions goes in one pack. */
const SETTLING_MS = 1000;
/** Each refresh of the views takes time from the sync. */
const SHOWN_EVERY_MS = 1500;

export function syncing(onEngine: OnEngine, showChanges: () => void) {
  let running: Promise<unknown> | undefined;
  let planned: { at: number; timer: number } | undefined;

  async function run(): Promise<unknown> {
    let shownAt = 0;
    try {
      while (await withAnswers(() => onEngine((phone) => phone.step_sync()))) {
        if (Date.now() - shownAt > SHOWN_EVERY_MS) {
          shownAt = Date.now();
          showChanges();
        }
        // The owner's calls get their turn here.
        await new Promise((resolve) => setTimeout(resolve));
      }
    } catch (error) {
      const failure = await explained(toFailure(error));
      onEngine((phone) => phone.give_up_sync(failure.code, failure.message));
      throw failure;
    }
    return JSON.parse(onEngine((phone) => phone.call("sync", "{}")));
  }

  function now(): Promise<unknown> {
    running ??= run().finally(() => {
      running = undefined;
      showChanges();
      plan();
    });
    return running;
  }

  /** A failure is noted by the engine, and shown in the status. */
  function soon() {
    if (onEngine((phone) => phone.next_sync_at()) !== undefined) now().catch(() => undefined);
  }

  function plan() {
    const due = running ? undefined : onEngine((phone) => phone.next_sync_at());
    const at = Math.max(due ?? Infinity, Date.now() + SETTLING_MS);
    if (at >= (planned?.at ?? Infinity)) return;
    clearTimeout(planned?.timer);
    const ring = () => {
      planned = undefined;
      if ((onEngine((phone) => phone.next_sync_at()) ?? Infinity) <= Date.now()) soon();
      else plan();
    };
    planned = { at, timer: setTimeout(ring, at - Date.now()) };
  }

  return { now, soon, plan };
}
