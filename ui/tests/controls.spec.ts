// The keys and the focus of sheets, pickers and completing boxes.

import { IN_A_SHEET } from "./support/app";
import { expect, test } from "./support/fixtures";

test("a sheet keeps the focus and gives it back", async ({ home, open }) => {
  await home.record("buy milk");
  const app = await open("a");
  await app.first(".row-list").focus();
  await app.press("n");
  await app.counts(".sheet :focus", 1);
  await app.press("Tab Tab Tab Escape");
  await app.counts(".sheet", 0);
  await app.counts(".row-list:focus", 1);

  // The second click lands beside the sheet that the first has opened.
  await app.page.getByRole("button", { name: "all keys" }).dblclick({ delay: 50 });
  await app.press("d");
  await app.counts(".sheet", 1);
  await app.page.mouse.click(20, 600);
  await app.counts(".sheet", 0);
  expect(await home.listed("actions", "status")).toEqual(["open"]);
});

test("a sheet closes on escape after the control with the focus has gone", async ({ home, open }) => {
  const app = await open();
  await app
    .first("#import-chooser")
    .setInputFiles(home.writeFile("a.csv", Buffer.from("a;b\n\xc9;2\n", "latin1")));
  await app.sees(".sheet", "Which encoding");
  await app.click(".question-line button");
  await app.counts(".question-line", 0);
  // Chromium has put the focus back in the sheet by now. WebKit leaves it on the body.
  await app.first("body").dispatchEvent("keydown", { key: "Escape" });
  await app.counts(".sheet", 0);
});

test("enter takes a picker's first line however its text was changed", async ({ open }) => {
  const app = await open("i");
  await app.answer("/", "go to people");
  await app.sees("h1", "People");
  await app.press("/");
  await app.counts(IN_A_SHEET, 1);
  await app.write("go to notesx");
  await app.press("Backspace Enter");
  await app.sees("h1", "Notes");

  await app.press("/");
  await app.counts(IN_A_SHEET, 1);
  await app.page.keyboard.insertText("o to t");
  await app.press("Home g End ArrowRight ArrowUp Enter");
  await app.sees("h1", "Timeline");
  await app.press("/");
  await app.page.getByRole("option", { name: "Go to Money" }).hover();
  await app.press("Enter");
  await app.sees("h1", "Money");
});

test("in a sheet escape closes a box's suggestions first and a new name can be saved", async ({
  home,
  open,
}) => {
  await home.record("Marta owes me 5", "Mario owes me 6");
  const app = await open("m");
  await app.press("n");
  await app.first("[data-field=amount] input").fill("7");
  const people = app.first("[data-field=people] input");
  await people.click();
  await app.page.getByRole("option", { name: "Marta", exact: true }).click();
  await expect(people).toHaveValue("Marta");
  await expect(people).toBeFocused();
  await app.counts(".completing", 0);
  await app.press("Backspace Backspace");
  await app.counts(".sheet [aria-expanded=true]", 1);
  await app.press("Escape");
  await app.counts(".sheet [aria-expanded=true]", 0);
  await expect(people).toHaveValue("Mar");

  await people.fill("ar");
  await app.press("Home m End i ArrowDown Tab");
  await expect(people).toHaveValue("Mario");
  await expect(people).not.toBeFocused();
  await people.fill("ar");
  await app.sees(".completing", "Marta");
  await app.press("ArrowUp Enter");
  await expect(people).toHaveValue("Marta");
  await app.counts(".completing", 0);
  await app.press("Backspace");
  await app.press("Enter");
  await app.sees("[role=status]", "Added");
  expect(await home.listed("people", "name")).toContain("Mart");
});

test("tab and enter take only the name that the arrows have highlighted", async ({ home, open }) => {
  await home.record("Anabel owes me 5", "Joanna Smith owes me 6");
  const app = await open("m");
  await app.press("n");
  await app.first("[data-field=amount] input").fill("7");
  const people = app.first("[data-field=people] input");
  for (const [typed, offered, keys, left] of [
    ["Ana", "Anabel", "Tab", "Ana"],
    ["Smi", "Joanna Smith", "ArrowDown Tab", "Joanna Smith"],
  ] as const) {
    await people.fill("");
    await app.write(typed);
    await app.sees(".completing", offered);
    await app.press(keys);
    await expect(people).toHaveValue(left);
    await app.counts(".completing", 0);
  }
  await people.fill("Ana");
  await app.page.getByRole("option", { name: "Anabel", exact: true }).hover();
  await app.press("Enter");
  // With no title, a debt goes by what it says.
  await app.sees("[role=status]", "Added “Ana owes you $7.00”");
  await app.press("#");
  await app.sees("[role=status]", "Deleted “Ana owes you $7.00”");
});

test("names are offered after a comma only in a box that takes several", async ({ home, open }) => {
  await home.record("Joanna Smith owes me 6");
  const app = await open("m");
  await app.press("n");
  const people = app.first("[data-field=people] input");
  await people.fill("Joa");
  await app.sees(".completing", "Joanna Smith");
  // A debt is with one person.
  await people.fill("Sam, Joa");
  await app.counts(".completing", 0);

  await app.first(".form select").selectOption("Expense");
  for (const [keys, left] of [
    ["Tab", "Sam, Joa"],
    ["ArrowDown Enter", "Sam, Joanna Smith"],
  ] as const) {
    await people.fill("");
    await app.write("Sam, Joa");
    await app.sees(".completing", "Joanna Smith");
    await app.press(keys);
    await expect(people).toHaveValue(left);
    await app.counts(".completing", 0);
  }
  const category = app.first("[data-field=category] input");
  await category.fill("gro");
  await app.sees(".completing", "Groceries");
  await category.fill("Gifts, gro");
  await app.counts(".completing", 0);
});

test("the offered names leave the line under their box in sight", async ({ home, open }) => {
  await home.record("Marta owes me 5", "Mario owes me 6");
  const app = await open("m");
  await app.press("n");
  await app.click("[data-field=people] input");
  await app.write("Mar");
  await app.sees("[data-field=people]", "Mar (new)");
  const edge = (selector: string, side: "top" | "bottom") =>
    app.first(selector).evaluate((element, name) => element.getBoundingClientRect()[name], side);
  await expect
    .poll(async () => (await edge(".completing", "top")) - (await edge("[data-field=people] p", "bottom")))
    .toBeGreaterThanOrEqual(0);
});

test("word of a note's unsaved changes stays with the notes", async ({ home, open }) => {
  await home.record("idea: a bike rack");
  const app = await open("n");
  await app.press("Enter");
  await app.write(" in the hall");
  await app.press("Escape");
  await app.sees("[role=status]", "not saved");
  await app.press("g a");
  await expect(app.first("[role=status]")).toBeEmpty();
  await app.press("g n Enter");
  await app.page.getByRole("button", { name: "Cancel" }).click();
  await app.sees("[role=status]", "Discarded your changes");
});
