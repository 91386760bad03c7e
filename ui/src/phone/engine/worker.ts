// The engine's worker. It alone has the vault open, and `crates/phone` is its other side.

import { Phone } from "../../../engine/engine.js";
import { type Name, toFailure } from "../../api/call";
import type { Failure } from "../../api/generated";
import { loadEngine, loadWeights } from "./load";
import type { Call, FromWorker, ToWorker } from "./messages";
import { explained, send, withAnswers } from "./requests";
import { type OnEngine, syncing } from "./syncing";

/** These read no words, and so need not wait for the reader's weights. */
const WITHOUT_READER: Name[] = ["overview", "changes", "show_sync", "link_sync", "sync"];
/** The last worker may take a moment to let go of the vault's files. */
const OPENING = { tries: 25, pauseMs: 200 };

const tell = (message: FromWorker) => postMessage(message);
let phone: Phone | undefined;
let unreadable: string[] = [];
let reading: string | undefined;
let calling: number | undefined;

const device = {
  beginReading(text: string) {
    reading = text;
    return !unreadable.includes(text);
  },
  endReading: () => void (reading = undefined),
  save: (name: string, bytes: Uint8Array) => tell({ is: "file", name, bytes: bytes.slice() }),
  send,
};
Object.assign(self, { device });

/** The engine throws its failures as JSON. Anything else is a trap, after which its memory cannot be trusted. */
const onEngine: OnEngine = (work) => {
  try {
    if (!phone)
      throw JSON.stringify({ code: "busy", message: "QiLife is starting again." } satisfies Failure);
    return work(phone);
  } catch (error) {
    if (typeof error === "string") throw JSON.parse(error);
    phone = undefined;
    tell({ is: "trapped", id: calling, reading });
    throw error;
  }
};

const sync = syncing(onEngine, () => tell({ is: "changed" }));

async function open() {
  await loadEngine();
  for (let tries = 1; !phone; tries++) {
    phone = await Phone.open().catch(async (error: unknown) => {
      const failure = typeof error === "string" ? (JSON.parse(error) as Failure) : toFailure(error);
      if (failure.code !== "busy" || tries === OPENING.tries) throw failure;
      await new Promise((resolve) => setTimeout(resolve, OPENING.pauseMs));
      return undefined;
    });
  }
}

const opened = open();
const whole = opened.then(loadWeights).then((weights) => Phone.give_weights(weights));
whole.then(
  () => tell({ is: "whole" }),
  (error: unknown) => tell({ is: "unopened", failure: toFailure(error) }),
);

async function run({ id, name, request }: Call): Promise<unknown> {
  await (WITHOUT_READER.includes(name) ? opened : whole);
  const once = (): unknown => {
    calling = id;
    try {
      return JSON.parse(onEngine((engine) => engine.call(name, JSON.stringify(request))));
    } finally {
      calling = undefined;
    }
  };
  try {
    return name === "sync" ? await sync.now() : once();
  } catch (error) {
    const failure = toFailure(error);
    if (name === "link_sync") throw await explained(failure);
    if (failure.code !== "not_found" || (name !== "read_file" && name !== "save_file")) throw failure;
    // A large file is left in the storage until it is looked at.
    await withAnswers(() => onEngine((engine) => engine.fetch_file((request as { sha256: string }).sha256)));
    return once();
  }
}

addEventListener("message", ({ data: message }: MessageEvent<ToWorker>) => {
  if (message.is === "open") unreadable = message.unreadable;
  if (message.is !== "call") return void opened.then(sync.soon, () => undefined);
  const { id, name } = message;
  run(message).then(
    (reply) => {
      tell({ is: "reply", id, reply });
      if (name !== "preview") sync.plan();
    },
    (error: unknown) => tell({ is: "failure", id, failure: toFailure(error) }),
  );
});
