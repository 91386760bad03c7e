// Zones, ends and repeats, in the forms.

import { expect, test } from "./support/fixtures";
import { type Captured } from "./support/home";

test("a repeat is moved for one day or for the later ones too", async ({ home, open }) => {
  await home.json(
    "add",
    "action",
    "title=piano",
    "date=2037-01-09 4-5pm",
    "rrule=every friday",
    "zone=New York",
  );
  const app = await open("a");
  await app.sees(".facts", "in New York");

  await app.press("Enter");
  await app.counts("[data-field=title] input:focus", 1);
  await app.press("Tab Tab");
  await app.write("10am");
  await app.sees(".this-and-later", "Only this day moves");
  await app.sees("[data-field=end_time]", "Moves with the start");
  await app.inspect("repeat-form");
  await app.press("Enter");
  await app.sees(".facts", "9:00");
  expect(await home.listed("actions", "end_time")).toEqual(["10:00"]);

  await app.press("h");
  await app.click(".sheet .this-and-later input");
  await app.sees(".sheet", "Every later day moves too");
  await app.inspect("repeat-move");
  await app.click(".sheet [role=combobox]");
  await app.enter("10 Jan 2037");
  await app.sees(".facts", "Every Saturday");
});

test("a bulk edit shows the day that each kind will get", async ({ home, open }) => {
  const [lunch, call] = [await home.capture("lunch 12.50"), await home.capture("call the bank")];
  const app = await open("i");
  await app.counts(".row", 2);
  await app.press("x j x Enter");
  await app.click(".sheet [data-field=date] input");
  await app.write("monday");
  await app.sees(".sheet [data-field=date]", "for money paid or received");
  await app.inspect("bulk-date");
  const shown = await app.text(".sheet [data-field=date] p");
  await app.press("Enter");
  await app.counts(".sheet", 0);

  const inbox = await home.json<Captured[]>("inbox");
  const dayOf = (id: string) => String(inbox.find((capture) => capture.id === id)?.draft.items[0]?.date);
  const [due, paid] = shown.split("for what is due");
  expect(paid).toContain(await app.page.evaluate(inWords, dayOf(lunch)));
  expect(due).toContain(await app.page.evaluate(inWords, dayOf(call)));
});

/** Runs in the page, whose zone is the engine's. */
function inWords(date: string): string {
  const day = new Date(`${date}T12:00`);
  const away = Math.round((day.getTime() - new Date().setHours(12, 0, 0, 0)) / 86_400_000);
  if (Math.abs(away) === 1) return away < 0 ? "Yesterday" : "Tomorrow";
  return day.toLocaleDateString("en-US", { month: "short", day: "numeric" });
}
