// Every screen, empty and full, wide and narrow, light and dark: no accessibility violation and no overflow.
// The pictures that it leaves are for looking at.

import { cpSync } from "node:fs";

import type { App } from "./support/app";
import { expect, test } from "./support/fixtures";
import { THREE_THINGS } from "./support/home";
import { liveALittle } from "./support/samples";

/** The keys that reach each screen, its heading and its picture's name. A view asked for twice opens at its first tab. */
const SCREENS = [
  ["g t", "Today", "today"],
  ["g a g a", "Actions", "actions"],
  ["[", "Actions", "calendar"],
  ["[", "Actions", "week"],
  ["[", "Actions", "day"],
  ["[", "Actions", "done"],
  ["[", "Actions", "lists"],
  ["g d", "Find", "find"],
  ["g m g m", "Money", "balances"],
  ["]", "Money", "activity"],
  ["]", "Money", "spending"],
  ["]", "Money", "budgets"],
  ["]", "Money", "accounts"],
  ["]", "Money", "coming-up"],
  ["g p", "People", "people"],
  ["g h g h", "Threads", "threads"],
  ["]", "Threads", "buckets"],
  ["g n", "Notes", "notes"],
  ["g l g l", "Timeline", "timeline"],
  ["]", "Timeline", "decisions"],
  ["g f", "AI Flags", "flags"],
  ["g o", "Insights", "insights"],
  ["g s g s", "Settings", "settings"],
  ["]", "Settings", "models"],
  ["]", "Settings", "sync"],
  ["]", "Settings", "phones"],
  ["]", "Settings", "anywhere"],
  ["]", "Settings", "calendars"],
  ["]", "Settings", "data"],
  ["g i", "Inbox", "inbox"],
] as const;
/** What shows that a screen has its data. */
const DRAWN: Partial<Record<string, string>> = {
  calendar: ".calendar",
  week: ".week-day",
  day: ".week-day",
  find: ".found-page",
  calendars: ".subscriptions",
  insights: ".measures li",
  models: ".profile",
  sync: ".sync-page",
  phones: ".phones-page",
  anywhere: ".anywhere",
  data: ".data-page",
  spending: ".empty, .recharts-bar",
};
const USUALLY_DRAWN = ".record-body, .activity-table .row, .side-by-side, .empty, .settings .topics";
const DARK_THEME = ".segments button:last-child";

async function tour(app: App, look: string) {
  for (const [keys, title, name] of SCREENS) {
    await app.press(keys);
    await app.sees("h1", title);
    await expect(app.first(DRAWN[name] ?? USUALLY_DRAWN)).toBeAttached();
    await app.inspect(`${look}-${name}`);
  }
}

test("empty screens", async ({ open }) => {
  const app = await open();
  await app.press("Escape");
  await tour(app, "empty");
  await app.press("c");
  await app.write(THREE_THINGS);
  await app.sees(".live-items", "Lunch");
  await app.inspect("typing");
});

test("full screens", async ({ home, open }) => {
  await liveALittle(home);
  const app = await open();
  await app.resize(1440, 860);
  await app.sees(".dock.beside", "You owe $35.00");
  await app.inspect("inbox");
  for (const [name, key, shown] of [
    ["editing", "Enter", ".card .form"],
    ["snoozing", "h", ".picker"],
    ["searching", "/", ".picker"],
    ["keys", "?", ".key-help"],
    ["bulk", "Shift+X", ".bulk"],
  ] as const) {
    await app.page.evaluate(() => (document.activeElement as HTMLElement).blur());
    await app.press(key);
    await app.counts(shown, 1);
    await app.inspect(name);
    await app.press("Escape");
    await app.counts(shown, 0);
  }
});

test.describe("the screens of a sample life", () => {
  test.beforeEach(({ home, demoVault }) => cpSync(demoVault, home.vault, { recursive: true }));

  test("light", async ({ open }) => {
    await tour(await open("i"), "light");
  });

  for (const [look, width, height] of [
    ["dark", 1440, 860],
    ["narrow", 720, 760],
    ["narrowest", 480, 700],
  ] as const) {
    test(look, async ({ open }) => {
      const app = await open("s");
      await app.click(DARK_THEME);
      await app.resize(width, height);
      await tour(app, look);
    });
  }

  test("zoomed", async ({ open }) => {
    const app = await open("s");
    await app.click(DARK_THEME);
    await app.resize(1360, 820);
    await app.press("Control+= Control+= Control+= Control+= Control+=");
    await expect.poll(() => app.page.evaluate(() => innerWidth)).toBe(680);
    await tour(app, "zoomed");
  });
});
