// The page's side of the engine's worker. Only one tab can have the vault open.

import type { Name } from "../../api/call";
import { refresh, showChanges } from "../../api/engine";
import type { Failure } from "../../api/generated";
import { signal } from "../signal";
import type { Call, FromWorker, ToWorker } from "./messages";

export type Standing = { is: "starting" | "whole" | "elsewhere" } | { is: "unopened"; failure: Failure };

export const standing = signal<Standing>({ is: "starting" });

/** These do no harm when they are run twice. */
const REPEATABLE: Name[] = ["capture", "preview", "inbox", "show_capture", "today"];
const RESTARTED: Failure = {
  code: "storage",
  message: "QiLife met a fault and started again. Check whether that went through.",
};
/** A fault that comes back at every start would otherwise keep the phone busy. */
const MOST_RESTARTS = 20;
const NAME = "QiLife’s vault";

const waiting = new Map<
  number,
  { call: Call; resolve: (reply: unknown) => void; reject: (failure: Failure) => void }
>();
const unreadable: string[] = [];
const otherTabs = new BroadcastChannel(NAME);
let [lastId, restarts] = [0, 0];
let worker: Worker | undefined;

const post = (message: ToWorker) => worker?.postMessage(message);

export function runInWorker(name: Name, request: unknown): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const call: Call = { is: "call", id: ++lastId, name, request };
    waiting.set(call.id, { call, resolve, reject });
    post(call);
  });
}

export function syncSoon() {
  post({ is: "sync" });
}

function stop() {
  if (worker) worker.onmessage = null;
  worker?.terminate();
  worker = undefined;
}

function start() {
  worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => hear(data);
  worker.onerror = () => {
    const message =
      "The engine did not start in this browser. QiLife needs Safari 16.4, Chrome 111 or later.";
    if (standing.get().is === "starting")
      standing.set({ is: "unopened", failure: { code: "storage", message } });
  };
  post({ is: "open", unreadable });
  waiting.forEach(({ call }) => post(call));
}

function settle(id: number | undefined) {
  const settled = waiting.get(id ?? 0);
  waiting.delete(id ?? 0);
  return settled;
}

function hear(message: FromWorker) {
  switch (message.is) {
    case "reply":
      return settle(message.id)?.resolve(message.reply);
    case "failure":
      return settle(message.id)?.reject(message.failure);
    case "changed":
      return void showChanges();
    case "file":
      return download(message.name, message.bytes);
    case "trapped": {
      const name = waiting.get(message.id ?? 0)?.call.name;
      if (message.reading !== undefined) unreadable.push(message.reading);
      if (message.reading === undefined || !name || !REPEATABLE.includes(name))
        settle(message.id)?.reject(RESTARTED);
      stop();
      if (message.reading === undefined && ++restarts > MOST_RESTARTS)
        return standing.set({ is: "unopened", failure: RESTARTED });
      start();
      return void refresh();
    }
    default:
      return standing.set(message);
  }
}

function download(name: string, bytes: Uint8Array<ArrayBuffer>) {
  // Any other file is only saved. Opened in this origin, a page or a drawing could run a script.
  const type = name.endsWith(".ics") ? "text/calendar" : "application/octet-stream";
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** With `takesOver`, the tab that has the vault is asked to let go of it. */
export function openVault(takesOver: boolean) {
  if (takesOver) otherTabs.postMessage("leave");
  // After a reload, the old page's lock may outlast it by a moment.
  const limit = takesOver ? undefined : AbortSignal.timeout(1500);
  const hold = () => {
    standing.set({ is: "starting" });
    start();
    return new Promise<void>((release) => {
      otherTabs.onmessage = () => {
        stop();
        // Whether these ran is not known, and the other tab may change what they were about.
        [...waiting.keys()].forEach((id) =>
          settle(id)?.reject({ code: "busy", message: "QiLife was opened in another tab." }),
        );
        standing.set({ is: "elsewhere" });
        release();
      };
    });
  };
  navigator.locks.request(NAME, { signal: limit }, hold).catch(() => standing.set({ is: "elsewhere" }));
}
