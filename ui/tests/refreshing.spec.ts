import { expect, test } from "./support/fixtures";

test("a change asks again for the views that it reaches, and for no others", async ({ home, open }) => {
  await home.record("Ana owes me 30");
  const app = await open("m");
  await app.sees(".filters", "You are owed $30.00");
  const asked = () => app.engine.asked.filter((name) => name === "debtors").length;
  async function capture(text: string, waiting: number) {
    await app.press("Escape c");
    await app.enter(text);
    await app.sees(".sidebar", `Inbox ${waiting}`);
    await expect.poll(() => app.engine.asked.length - app.engine.answered).toBe(0);
  }

  // The first change after a start asks again for everything.
  await capture("buy milk", 1);
  const before = asked();
  await capture("buy tea", 2);
  expect(asked()).toBe(before);

  await home.record("Ana paid me back 10");
  await app.sees(".filters", "You are owed $20.00");
});
