// The week, Today's order, and the calendars that are only looked at.

import { rmSync } from "node:fs";

import type { App } from "./support/app";
import { goDark } from "./support/bills";
import { ZONE } from "./support/environment";
import { expect, test } from "./support/fixtures";
import type { Home } from "./support/home";
import { addAction, calendarOf, dayOfWeek, planAWeek } from "./support/week";

const NEXT_WEEK = "a [ [ PageDown";

const entry = (app: App, title: string) => app.first(`.week-entry[title^="${title}"]`);

async function timesOf(home: Home, words: string): Promise<string[]> {
  const found = await home.json<Record<string, string>[]>("find", words);
  return found
    .map((own) => [own.date, own.time, own.end_date, own.end_time].filter(Boolean).join(" "))
    .toSorted();
}

async function centre(app: App, selector: string) {
  const box = await app.first(selector).boundingBox();
  if (!box) throw new Error(`${selector} is not drawn`);
  return { ...box, x: box.x + box.width / 2, middle: box.y + box.height / 2 };
}

/** Holds what matches `selector`, and moves it to an hour of a weekday. */
async function hold(app: App, selector: string, weekday: number, hour: number) {
  await expect(app.page.locator("[data-moving]")).toHaveCount(0);
  const [from, day] = [
    await centre(app, selector),
    await centre(app, `.week-day[data-day="${dayOfWeek(weekday)}"]`),
  ];
  await app.page.mouse.move(from.x, from.middle);
  await app.page.mouse.down();
  await app.page.mouse.move(day.x, day.y + (day.height * hour) / 24, { steps: 3 });
}

test("dragging places, moves and resizes an action, each as one step", async ({ home, open }) => {
  await planAWeek(home);
  const app = await open(NEXT_WEEK);
  await app.counts(".week-entry", 8);
  await app.inspect("week");

  await hold(app, ".undated button:has-text('passport')", 5, 9.1);
  // What is being dragged is faint on purpose.
  await app.inspect("week-dragging", ["color-contrast"]);
  await app.page.mouse.up();
  await expect.poll(() => timesOf(home, "passport")).toEqual([`${dayOfWeek(5)} 09:00`]);

  await hold(app, ".week-entry[title^=Dentist]", 4, 15);
  await app.page.mouse.up();
  await expect.poll(() => timesOf(home, "dentist")).toEqual([`${dayOfWeek(4)} 14:30 15:30`]);
  await hold(app, ".week-entry[title^=Dentist] .handle", 4, 16.5);
  await app.page.mouse.up();
  await expect.poll(() => timesOf(home, "dentist")).toEqual([`${dayOfWeek(4)} 14:30 16:30`]);

  await hold(app, ".week-entry[title^=Lunch]", 0, 10);
  await app.page.keyboard.press("Escape");
  await app.page.mouse.up();
  await app.press("z z");
  await expect.poll(() => timesOf(home, "dentist")).toEqual([`${dayOfWeek(2)} 10:30 11:30`]);
  expect(await timesOf(home, "lunch")).toEqual([`${dayOfWeek(3)} 12:30 14:00`]);

  await goDark(app);
  await entry(app, "Lisbon").click();
  await app.inspect("week-dark");
  await app.resize(560, 760);
  await app.inspect("week-narrow");
  await app.press("[");
  await app.inspect("day-narrow");
  await app.resize(1440, 860);
  await app.press("] ]");
  await app.sees(".calendar", "Dentist");
  await app.inspect("month-dark");
});

test("keys pressed in a hurry all count, and a later time of a repeat moves alone", async ({
  home,
  open,
}) => {
  await planAWeek(home);
  const app = await open(NEXT_WEEK);
  await entry(app, "Dentist").click();
  for (const key of ["Shift+ArrowRight", "Shift+ArrowDown", "Shift+ArrowDown", "+"])
    await app.page.keyboard.press(key);
  await expect.poll(() => timesOf(home, "dentist")).toEqual([`${dayOfWeek(3)} 11:00 12:15`]);

  await app.page.locator(".week-entry[title^=Swim]").nth(1).click();
  await app.press("Shift+ArrowRight");
  await expect
    .poll(() => timesOf(home, "swim"))
    .toEqual([`${dayOfWeek(1)} 08:00 09:00`, `${dayOfWeek(4)} 08:00 09:00`]);
  await app.counts(".week-entry[title^=Swim]", 2);
  await app.press("PageDown");
  await app.counts(`.week-day[data-day="${dayOfWeek(3, 2)}"] .week-entry`, 1);
});

test("Today is put in order, and all that is overdue moves in one step", async ({ home, open }) => {
  for (const title of ["first", "second", "third"])
    await addAction(home, title, "date=today", "thread=Move", "section=Packing");
  for (const title of ["late", "later"]) await addAction(home, title, "date=2026-01-06");
  const order = async () =>
    (await home.json<{ title: string }[]>("today")).map(({ title }) => title).join(" ");
  const app = await open("t");
  await app.page.getByRole("option", { name: "First" }).click();
  await app.sees(".facts", "Section Packing");
  await app.inspect("today-overdue");
  await app.press("Shift+ArrowDown Shift+ArrowDown");
  await expect.poll(order).toContain("second third first");
  await app.page
    .getByRole("option", { name: "Third" })
    .dragTo(app.page.getByRole("option", { name: "Second" }));
  await expect.poll(order).toContain("third second first");

  await app.answer("Shift+H", "in 3 weeks");
  await expect.poll(order).not.toContain("late");
  await app.press("z");
  await expect.poll(order).toContain("late later");
});

test("a subscribed calendar is shown, is kept when it cannot be read, and stays out of the ledger", async ({
  home,
  open,
}) => {
  const today = new Date().toLocaleDateString("sv", { timeZone: ZONE });
  const file = home.writeFile("work.ics", calendarOf("Work", [["Stand-up", today, "0930", "0945"]]));
  const app = await open("s [ [");
  await app.page.getByLabel("A calendar’s address or file").fill(home.writeFile("notes.txt", "hello"));
  await app.press("Enter");
  await app.sees(".subscriptions", "not an iCalendar file");
  await app.page.getByLabel("A calendar’s address or file").fill(file);
  await app.press("Enter");
  await app.sees(".subscriptions li", "Work");

  rmSync(file);
  await app.page.getByRole("button", { name: "Read them again now" }).click();
  await app.sees(".subscriptions li", "could not be read");
  await app.inspect("calendars-failed");
  await app.press("g t");
  await app.sees(".todays-events", "Stand-up");
  await app.sees("main", "“Work” is shown as last read");
  await app.inspect("today-events");
  expect(await home.listed("actions", "id")).toEqual([]);
});
