import { type Query, QueryClient, keepPreviousData, notifyManager, useQuery } from "@tanstack/react-query";

import { type Name, type Reply, type Request, call } from "./call";
import type { Failure, Marks } from "./generated";

// By default views hear of a reply on a timer, and a key pressed before it rings would act on the old page.
notifyManager.setScheduler(queueMicrotask);

export const queryClient = new QueryClient({
  defaultOptions: {
    // The engine is on this machine: it is never offline, and it says when something has changed.
    queries: { networkMode: "always", retry: false, staleTime: Infinity, gcTime: 30_000 },
  },
});

/** The first part of the key of a query that no write waits for. */
export const IN_BACKGROUND = "background";
const BACKGROUND_DELAY_MS = 700;
let backgroundTimer: ReturnType<typeof setTimeout> | undefined;

async function reload(predicate: (query: Query) => boolean) {
  // A first fetch is never restarted, though it may have read the vault before the change.
  const first = queryClient
    .getQueryCache()
    .findAll({ fetchStatus: "fetching", predicate: (query) => predicate(query) && !query.isFetched() });
  await queryClient.invalidateQueries({ predicate });
  await queryClient.invalidateQueries({ predicate: (query) => first.includes(query) });
}

/** Asks again for every view but those of the commands in `unchanged`. */
function refreshAllBut(unchanged: readonly unknown[]): Promise<void> {
  clearTimeout(backgroundTimer);
  backgroundTimer = setTimeout(refreshBackground, BACKGROUND_DELAY_MS);
  return reload(({ queryKey: [name] }) => name !== IN_BACKGROUND && !unchanged.includes(name));
}

/** For a change outside the vault, such as the clock's. */
export function refresh(): Promise<void> {
  return refreshAllBut([]);
}

/** How the vault stood when the views were last brought up to date. */
let shownMarks: Marks = [];

/** Asks again for the views that the engine says may have changed. */
export async function showChanges(): Promise<void> {
  const changes = await call("changes", { since: shownMarks }).catch(() => undefined);
  await refreshAllBut(changes?.unchanged ?? []);
  // Only now, so that a call made meanwhile waits for these views too.
  shownMarks = changes?.marks ?? [];
}

export function refreshBackground(): Promise<void> {
  clearTimeout(backgroundTimer);
  return reload(({ queryKey }) => queryKey[0] === IN_BACKGROUND);
}

interface ReadOptions {
  enabled?: boolean;
  /** Shows the last reply until the next arrives, for a request that changes as someone types or scrolls. */
  keep?: boolean;
  /** Not asked for again when the vault changes. */
  neverChanges?: boolean;
}

export function readOf<N extends Name>(name: N, request: Request<N>) {
  return { queryKey: [name, request], queryFn: () => call(name, request) };
}

export function useRead<N extends Name>(
  name: N,
  request: Request<N>,
  { enabled, keep, neverChanges }: ReadOptions = {},
) {
  return useQuery<Reply<N>, Failure>({
    ...readOf(name, request),
    enabled: enabled ?? true,
    ...(neverChanges && { staleTime: "static" }),
    ...(keep && { placeholderData: keepPreviousData }),
  });
}

let lastWrite: Promise<unknown> = Promise.resolve();

/** Runs a command after every earlier one, so that keys pressed quickly take effect in order. */
export function inTurn<N extends Name>(name: N, request: Request<N>): Promise<Reply<N>> {
  const written = lastWrite.then(() => call(name, request));
  lastWrite = written.catch(() => undefined);
  return written;
}

let lastShown: Promise<unknown> = Promise.resolve();

/** Runs a command that changes the vault. It settles once every view shows the result, and after every earlier one. */
export function write<N extends Name>(name: N, request: Request<N>): Promise<Reply<N>> {
  const earlier = lastShown;
  const shown = inTurn(name, request).finally(() => Promise.all([showChanges(), earlier]));
  lastShown = shown.catch(() => undefined);
  return shown;
}

/** For a long job, which takes no place among the writes, so that a capture never waits behind it. */
export function writeApart<N extends Name>(name: N, request: Request<N>): Promise<Reply<N>> {
  return call(name, request).finally(showChanges);
}
