import { BRIDGE } from "./support/environment";
import { expect, test } from "./support/fixtures";

test("the open window follows the command line", async ({ home, open }) => {
  const app = await open();
  const id = await home.capture("buy milk");
  await app.sees(".row", "buy milk");
  await home.json("accept", id);
  await app.sees("main", "Nothing is waiting");
});

test("no key waits for the reading", async ({ open }) => {
  const app = await open();
  await app.write("lunch 12");
  await app.sees(".live-items", "Lunch");
  await app.engine.whileStopped(async () => {
    await app.page.keyboard.type("; dentist fri 3pm");
    await app.sees("textarea", "lunch 12; dentist fri 3pm");
    await app.sees(".capture-text", "dentist fri 3pm");
  });
  await app.sees(".live-items", "Dentist");
});

test("a capture over the limit stays in the box", async ({ home, open }) => {
  const app = await open();
  await app.press("Enter");
  await app.sees(".capture [role=alert]", "nothing to capture");
  const long = "word ".repeat(14000);
  await app.page.keyboard.insertText(long);
  await app.sees(".capture [role=alert]", "the limit is 64 KiB");
  await app.press("Enter");
  await app.write("!");
  await expect(app.first("textarea")).toHaveValue(`${long}!`);
  await app.sees(".capture [role=alert]", "the limit is 64 KiB");
  expect(await home.listed("captures", "id")).toEqual([]);
});

test("a vault that cannot be opened says why and can be tried again", async ({ home, open }) => {
  await home.capture("buy milk");
  const format = Number(await home.sql("PRAGMA user_version"));
  await home.sql(`PRAGMA user_version = ${format + 1}`);
  const app = await open();
  await app.sees("[role=alert]", "newer version");
  await app.inspect("unopened");

  await home.sql(`PRAGMA user_version = ${format}`);
  await app.press("Tab Enter");
  await app.sees(".row", "buy milk");
});

test("a capture in which nothing was read is filed by hand", async ({ home, open }) => {
  const id = await home.capture("zzz");
  await home.run(BRIDGE, ["--empty-reading", id]);
  const app = await open();
  await app.sees(".suggestions", "Your words are saved");
  await app.inspect("unread");
  await app.press("Enter");
  await app.sees("input:focus", "zzz");
  await app.enter("get some sleep");
  await app.sees("main", "Nothing is waiting");
  expect(await home.listed("actions", "capture")).toEqual([id]);
});
