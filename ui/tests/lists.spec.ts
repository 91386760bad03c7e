// Lists, sections and pins.

import { goDark } from "./support/bills";
import { expect, test } from "./support/fixtures";
import { addAction } from "./support/week";

test("a list is ticked, reordered, cleared, used again and pinned", async ({ home, open }) => {
  await addAction(home, "shopping", "steps=milk\neggs\nbread");
  const steps = async () => {
    const [own] = (await home.listed("actions", "steps")) as { title: string; done: boolean }[][];
    return own?.map(({ title, done }) => (done ? `[${title}]` : title)).join(" ");
  };
  const app = await open("a ] ] ]");
  await app.sees(".record", "Open as a list");
  await app.press("l");
  await app.sees("h1", "Shopping");
  await app.press("+");
  await app.enter("butter");
  await app.counts(".steps label", 4);
  await app.press("Escape Space j Shift+ArrowDown");
  await expect.poll(steps).toBe("[milk] bread eggs butter");
  await app.first(".steps li:has-text('butter')").dragTo(app.first(".steps li:has-text('bread')"));
  await expect.poll(steps).toBe("[milk] butter bread eggs");
  await app.press("Shift+P");
  await app.sees(".sidebar", "Shopping");
  await app.inspect("list");

  await app.press("Shift+C");
  await expect.poll(steps).toBe("butter bread eggs");
  await app.press("z Shift+U");
  await expect.poll(steps).toBe("milk butter bread eggs");
  await home.record("got the bread");
  await app.press("g t g 1");
  await app.sees(".steps label:has(:checked)", "bread");
  await goDark(app);
  await app.resize(480, 700);
  await app.inspect("list-narrow-dark");
});

test("a thread shows its sections with their progress, and the form says what each place is for", async ({
  home,
  open,
}) => {
  await home.json("done", await addAction(home, "buy boxes", "thread=Move", "section=Packing"));
  await addAction(home, "pack the books", "thread=Move", "section=Packing", "labels=home");
  await addAction(home, "tell the bank", "thread=Move", "section=Letters", "labels=phone", "notes=one\ntwo");
  const app = await open("h");
  await app.sees(".record", "1 of 2");
  await app.inspect("thread-sections");
  await app.page.getByRole("button", { name: "Tell the bank", exact: true }).click();
  await app.sees(".record h2", "Tell the bank");
  expect(await app.first(".record").innerText()).toContain("one\ntwo");
  await app.press("Enter");
  await app.sees(".form", "A matter that ends");
  await app.inspect("action-form-purposes");
});
