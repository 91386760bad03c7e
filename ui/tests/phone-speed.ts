// The phone's page with 10,000 captures, beside the native engine and an empty installed page. `measure/phone` runs it.

import { once } from "node:events";
import { cpSync, readdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import { Engine } from "./support/engine";
import { expect, test } from "./support/fixtures";
import { PHONE_PAGE, Phone } from "./support/phone";
import { Server, freePort } from "./support/servers";

const ROUNDS = 15;
const TEXTS = ["call the plumber about valve N tomorrow", "groceries N.50", "Ana owes me N.25 for the taxi"];
const EMPTY_PAGE = `<meta name=viewport content="width=device-width"><textarea placeholder=Type></textarea><script>navigator.serviceWorker.register("sw.js")</script>`;
const EMPTY_WORKER = `oninstall = (e) => e.waitUntil(caches.open("all").then((all) => all.add("/"))); onfetch = (e) => e.respondWith(caches.match("/"));`;

type Timed = (name: string, request: unknown) => Promise<{ reply: unknown; ms: number }>;

const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN;

function report(what: string, own: number, floor: number, most = Infinity) {
  console.log(
    `${what}: ${own.toFixed(1)} ms, which is ${(own / floor).toFixed(2)} times ${floor.toFixed(1)} ms`,
  );
  expect.soft(own / floor, what).toBeLessThanOrEqual(most);
}

/** The engine's own time, from inside its worker. */
function inWorker(page: Page): Timed {
  return async (name, request) => {
    const timed = page.workers()[0]?.evaluate(
      (call) =>
        new Promise<{ reply: unknown; ms: number }>((resolve) => {
          const [post, start] = [self.postMessage, performance.now()];
          self.postMessage = (message: { id?: number; reply: unknown }) => {
            if (message.id !== call.id) return post(message);
            self.postMessage = post;
            resolve({ reply: message.reply, ms: performance.now() - start });
          };
          self.dispatchEvent(new MessageEvent("message", { data: call }));
        }),
      { is: "call", id: -1, name, request },
    );
    return timed ?? Promise.reject(new Error("The engine has no worker."));
  };
}

async function firstPaint(page: Page, address: string): Promise<number> {
  await page.goto("about:blank");
  await page.goto(address);
  const painted = await page.waitForFunction(
    () => performance.getEntriesByName("first-contentful-paint")[0]?.startTime,
  );
  return (await painted.jsonValue()) ?? NaN;
}

test("the phone against the native engine and an empty page", async ({ home, other }) => {
  if (process.env.LIVES) cpSync(join(process.env.LIVES, "10000"), home.vault, { recursive: true });
  else await home.json("demo", "--captures", "10000");
  cpSync(home.vault, other.vault, { recursive: true });
  await home.sync("init", home.path("store"));
  const server = await Server.of(home);
  const files = readdirSync(PHONE_PAGE, { recursive: true, encoding: "utf8" }).map((name) =>
    join(PHONE_PAGE, name),
  );
  const weights = await (await fetch(`${server.origin}/assets/weights-0.bin`)).blob();
  const bytes = files.reduce((sum, file) => sum + statSync(file).size, weights.size);
  console.log(`The download: ${(bytes / 1e6).toFixed(1)} MB`);
  expect.soft(bytes).toBeLessThan(30e6);
  const phone = await Phone.start(home, server.origin);
  await phone.tap("Use it in this browser instead");
  await phone.pair();
  await phone.counts(".list-pane", 1);
  const [began, waits] = [Date.now(), [] as number[]];
  while ((await phone.page.locator(".sync-badge[data-state=synced]").count()) === 0) {
    const asked = Date.now();
    await inWorker(phone.page)("overview", {});
    waits.push(Date.now() - asked);
    await phone.page.waitForTimeout(500);
  }
  console.log(
    `Joining: ${(Date.now() - began) / 1000} s. A call meanwhile: ${median(waits)} ms, and at most ${Math.max(...waits)} ms`,
  );
  await phone.worksOffline();
  await server.stop();

  const engine = new Engine(other, new Date());
  const native: Timed = async (name, request) => {
    const start = performance.now();
    return { ...((await engine.call(name, request)) as { reply: unknown }), ms: performance.now() - start };
  };
  const sides = [inWorker(phone.page), native].map((call) => ({
    call,
    read: [] as number[],
    stored: [] as number[],
    accepted: [] as number[],
  }));
  for (const text of Array.from({ length: ROUNDS }, (_, round) =>
    TEXTS.map((own) => own.replace("N", `${round + 1}`)),
  ).flat()) {
    for (const { call, read, stored, accepted } of sides) {
      read.push((await call("preview", { text, literal: [] })).ms);
      const { reply, ms } = await call("capture", { text });
      stored.push(ms);
      const done = await call("accept", { id: (reply as { id: string }).id, as_is: true });
      expect(done.reply).toBeDefined();
      accepted.push(done.ms);
    }
  }
  await engine.close();
  for (const [what, key, most] of [
    ["The live reading", "read"],
    ["Capture", "stored", 4],
    ["Accept", "accepted", 4],
  ] as const) {
    const [own = NaN, floor = NaN] = sides.map((side) => median(side[key]));
    report(what, own, floor, most);
  }

  const port = await freePort();
  const empty = createServer(({ url }, reply) => {
    reply
      .setHeader("content-type", url === "/" ? "text/html" : "text/javascript")
      .end(url === "/" ? EMPTY_PAGE : EMPTY_WORKER);
  }).listen(port, "127.0.0.1");
  await once(empty, "listening");
  await phone.page.goto(`http://127.0.0.1:${port}/`);
  await phone.page.evaluate(async () => void (await navigator.serviceWorker.ready));
  empty.close().closeAllConnections();
  const starts = { own: [] as number[], inbox: [] as number[], empty: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    starts.own.push(await firstPaint(phone.page, `${server.origin}/`));
    const drawn = await phone.page.waitForFunction(() => document.querySelector(".row") && performance.now());
    starts.inbox.push((await drawn.jsonValue()) ?? NaN);
    starts.empty.push(await firstPaint(phone.page, `http://127.0.0.1:${port}/`));
  }
  report("A warm start to the box", median(starts.own), median(starts.empty), 2);
  report("A warm start to the inbox", median(starts.inbox), median(starts.empty));
});
