// A capture is safe here before the engine has it, so it never waits for the engine to start or for a sync to end.

import { openDB } from "idb";

import { type Request, toFailure } from "../api/call";
import { inTurn, showChanges } from "../api/engine";
import type { CaptureView, ErrorCode } from "../api/generated";
import { signal } from "./signal";

type Entry = Request<"capture"> & { id: string; at: string };

/** How many captures are safe here and not yet in the inbox, and why the last could not go there. */
export const outbox = signal<{ count: number; problem?: string | undefined }>({ count: 0 });

/** The capture itself is at fault, so trying again would not help. */
const REFUSALS: ErrorCode[] = [
  "empty_capture",
  "capture_too_long",
  "file_too_large",
  "invalid_input",
  "invalid_value",
];
const STORE = "captures";

const opened = () =>
  openDB("outbox", 1, { upgrade: (db) => void db.createObjectStore(STORE, { keyPath: "id" }) });
const sending = new Set<string>();

async function change(entry: Entry, how: "put" | "delete", problem?: string) {
  const db = await opened();
  const writing = db.transaction(STORE, "readwrite", { durability: "strict" });
  await Promise.all([
    how === "put" ? writing.store.put(entry) : writing.store.delete(entry.id),
    writing.done,
  ]);
  outbox.set({ count: await db.count(STORE), problem });
  db.close();
}

/** The engine knows a capture by its id, so one that it had stored before the page was killed is not doubled. */
async function deliver(entry: Entry): Promise<CaptureView | undefined> {
  sending.add(entry.id);
  try {
    const capture = await inTurn("capture", entry);
    await change(entry, "delete").catch(() => undefined);
    return capture;
  } catch (error) {
    const { code, message } = toFailure(error);
    // It was stored, and has been erased since.
    if (code === "not_found" || REFUSALS.includes(code)) await change(entry, "delete");
    else outbox.set({ ...outbox.get(), problem: message });
    if (REFUSALS.includes(code)) throw error;
    return undefined;
  } finally {
    sending.delete(entry.id);
  }
}

export async function sendCapture(request: Request<"capture">): Promise<CaptureView | undefined> {
  const entry = { ...request, id: crypto.randomUUID(), at: new Date().toISOString() };
  sending.add(entry.id);
  await change(entry, "put").catch(() => {
    throw new Error(
      "This phone has no room left, so this is not saved yet. Free some space, and save it again.",
    );
  });
  return deliver(entry);
}

/** Delivers what an earlier page left. `giveBack` gets the words of a capture that the engine refuses. */
export async function emptyOutbox(giveBack: (text: string, error: unknown) => void) {
  const db = await opened();
  const left = ((await db.getAll(STORE)) as Entry[]).filter(({ id }) => !sending.has(id));
  outbox.set({ ...outbox.get(), count: await db.count(STORE) });
  db.close();
  const inOrder = left.toSorted((a, b) => a.at.localeCompare(b.at));
  await Promise.all(
    inOrder.map((entry) => deliver(entry).catch((error: unknown) => giveBack(entry.text, error))),
  );
  if (left.length > 0) await showChanges();
}
