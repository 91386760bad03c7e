// Stands in for Tauri beneath `src/api/tauri.ts`, so that the page under test is the one that is shipped.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import type { Engine, Outcome } from "./engine";
import { BUILT_PAGE, ROOT } from "./environment";

/** Playwright answers every request itself, so nothing listens here. */
const ORIGIN = "http://qilife.localhost";

const config = JSON.parse(readFileSync(join(ROOT, "tauri.conf.json"), "utf8")) as {
  app: { security: { csp: Record<string, string> } };
};
const POLICY = Object.entries(config.app.security.csp)
  .map((rule) => rule.join(" "))
  .join("; ");

type Args = Record<string, unknown>;

/** What a test answers in place of the desktop, by the name of Tauri's command. */
export type NativeCommands = Record<string, (args: Args) => unknown>;

declare global {
  interface Window {
    askShell(command: string, args: Args): Promise<Outcome>;
    tellOfChange?(change: unknown): void;
    /** Resolves once every call has its reply and the page has drawn it. */
    settled(): Promise<void>;
  }
}

/** Runs in the page, before its own scripts. */
function installTauri() {
  const unanswered = new Set<Promise<unknown>>();
  const nextFrame = requestAnimationFrame.bind(window);

  async function invoke(command: string, args: Args) {
    if (command === "watch") {
      window.tellOfChange = (args.changes as { onmessage(change: unknown): void }).onmessage;
      return;
    }
    // Through JSON as with Tauri, which drops what is undefined.
    const asked = window.askShell(command, JSON.parse(JSON.stringify(args)) as Args);
    unanswered.add(asked);
    const outcome = await asked.finally(() => unanswered.delete(asked));
    if ("failure" in outcome) throw outcome.failure;
    return outcome.reply;
  }

  window.settled = async () => {
    do {
      await Promise.allSettled(unanswered);
      await new Promise((resolve) => nextFrame(() => setTimeout(resolve)));
    } while (unanswered.size > 0);
  };
  const metadata = { currentWindow: { label: "main" }, currentWebview: { label: "main" } };
  Object.assign(window, { __TAURI_INTERNALS__: { invoke, metadata, transformCallback: () => 0 } });
}

/** Loads the page, under the window's content security policy, and joins it to an engine. */
export async function loadPage(page: Page, engine: Engine, native: NativeCommands) {
  await page.route(`${ORIGIN}/**`, (route) =>
    route.fulfill({
      path: join(BUILT_PAGE, new URL(route.request().url()).pathname),
      headers: { "content-security-policy": POLICY },
    }),
  );
  await page.exposeFunction("askShell", async (command: string, args: Args): Promise<Outcome> => {
    if (command === "run") return engine.call(args.name as string, args.request);
    const answer = native[command];
    if (!answer) throw new Error(`The browser tests have no stand-in for the command ${command}.`);
    return { reply: await answer(args) };
  });
  await page.addInitScript(installTauri);
  engine.onChange((change) => {
    // The page may be loading or closed, and then it has nothing to refresh.
    page.evaluate((told) => window.tellOfChange?.(told), change).catch(() => undefined);
  });
  await page.goto(`${ORIGIN}/index.html`);
}
