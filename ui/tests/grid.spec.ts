// What is saved is what the grid showed, in whatever order it was filled in.

import { NAMES, addNames, cell, goDark, newBill } from "./support/bills";
import { expect, test } from "./support/fixtures";

const ROWS = ".bill-grid tbody";
const CURRENCY = "[data-field=currency] input";
const TOTAL = "[data-field=amount] input";

test("the total and its currency box agree, whichever is typed last", async ({ home, open }) => {
  const app = await open("m ]");
  await newBill(app, "flat", "600 EUR");
  await addNames(app, "Ana");
  await app.sees(CURRENCY, "EUR");
  await app.first(CURRENCY).fill("GB");
  await expect(app.first(TOTAL)).toHaveValue("600");
  await app.sees(".bill-grid .doubt", "a currency code");
  await app.write("P");
  await app.sees(ROWS, "£300.00");
  await app.first(TOTAL).fill("€500");
  await app.sees(CURRENCY, "EUR");
  await app.sees(ROWS, "€250.00");
  // Saved before the box can have caught up.
  await app.press("Control+a");
  await app.enter("400 CHF");
  await app.counts(".sheet", 0);
  expect(await home.json("list", "bills")).toMatchObject([{ amount: "400.00", currency: "CHF" }]);
});

test("a new currency neither cuts exact shares short nor refuses its own decimals", async ({
  home,
  open,
}) => {
  await home.json("add", "bill", "title=sushi", "amount=25", "shares=me, Ana 12.50");
  const app = await open("m ] Enter");
  await app.press("Enter");
  await app.first(TOTAL).fill("25");
  await app.first(CURRENCY).fill("jpy");
  await app.press("Enter");
  await app.sees(".bill-grid [role=alert]", "Ana 12.50");
  await cell(app, "Share", "Ana").fill("12");
  await app.press("Enter");
  await app.sees(".bill-table", "You ¥25 ¥13 Ana ¥12");

  await app.press("Enter");
  await app.first(TOTAL).fill("20.50");
  await app.first(CURRENCY).fill("EUR");
  await app.sees(ROWS, "€8.50");
  await app.press("Enter");
  await app.sees(".bill-table", "You €20.50 €8.50 Ana €12.00");
});

test("each way of splitting keeps its own figures", async ({ open }) => {
  const app = await open("m ]");
  await newBill(app, "boat", "200");
  await addNames(app, "me 60%, Ana");
  await app.press("Tab ArrowRight");
  await app.sees(ROWS, "You x $100.00 Ana new x $100.00");
  await app.press("ArrowRight");
  await expect(cell(app, "Share", "You")).toHaveValue("");
  await app.press("ArrowLeft ArrowLeft");
  await app.sees(ROWS, "You % $120.00");
  // An amount among percents does not look like one of them.
  await cell(app, "Share", "Ana").fill("$80");
  await app.sees(ROWS, "Ana new $80.00");
});

test("the grid has the odd cent where the bill has it", async ({ home, open }) => {
  await home.json("add", "bill", "title=cab", "amount=10.01", "paid=Ben, Ana", "shares=me, Ana, Ben");
  const app = await open("m ] Enter");
  await app.sees(".bill-table", "Ben $5.01 $3.35");
  await app.press("Enter");
  await app.sees(ROWS, "Ana $3.33 Ben $3.35");
  await expect(cell(app, "Amount paid", "Ben")).toHaveAttribute("placeholder", "5.01");
});

test("a refund stays one when it is split and corrected", async ({ home, open }) => {
  await home.capture("got a refund of 30 for the shoes");
  const app = await open("i");
  await app.sees(".card", "Refund");
  await app.press("Enter");
  await app.first(".card select").selectOption("Bill to split");
  await expect(app.first(TOTAL)).toHaveValue("-30.00");
  await addNames(app, "Ana 10");
  await app.sees(".bill-grid thead", "Got back");
  await app.inspect("bill-refund");
  await app.press("Enter");
  await app.sees("[role=status]", "Added to your ledger");
  await app.press("g m ] Enter Enter");
  await app.enter("-€40");
  await app.sees(".bill-table", "Got back Share You €40.00 -€30.00");
  await app.inspect("bill-refund-page");
  expect(await home.json("list", "bills")).toMatchObject([
    { currency: "EUR", shares: { me: "-30.00", Ana: "-10.00" } },
  ]);
});

test("people typed before the kind was chosen are in the bill, which has a day for its shares", async ({
  home,
  open,
}) => {
  const app = await open("m");
  await app.press("n");
  await app.page.getByLabel("What for").fill("tickets");
  await app.page.getByLabel("Amount").fill("90");
  await app.first("[data-field=people] input").fill("Kim and Lee");
  await app.first(".sheet select").selectOption("Bill to split");
  await app.sees(NAMES, "Kim and Lee");
  await app.click(".sheet button:text-is('More fields')");
  await app.enter("tomorrow");
  await app.sees(".facts", "When Today Shares due Tomorrow");
  expect(await home.balances()).toEqual(["30.00", "30.00"]);
  await app.press("Enter");
  await app.page.getByLabel("Shares due").clear();
  await app.press("Enter");
  await app.counts(".form", 0);
  expect(await home.listed("bills", "due")).toEqual([null]);
});

test("figures with decimal commas go in and come back the same", async ({ home, open }) => {
  home.env.LANG = "de_DE.UTF-8";
  const app = await open("m ]");
  await newBill(app, "Hütte", "1.200,50");
  await addNames(app, "me 33,5%, Ana 100,25, Ben");
  await cell(app, "Amount paid", "Ben").fill("1.000");
  await app.press("End");
  await app.sees(ROWS, "You 402,16 € Ana new 100,25 € Ben new 698,09 €");
  await app.press("Enter");
  await app.sees(".bill-table", "You 200,50 € 33,5% 402,16 € Ana 100,25 € Ben 1.000,00 € 698,09 €");
  await app.press("Enter");
  await addNames(app, "except Ana");
  await app.press("Enter");
  await app.sees(".bill-table", "You 200,50 € 33,5% 402,16 € Ben 1.000,00 € 798,34 €");
});

test("thirty people fit, with long and right-to-left names", async ({ home, open }) => {
  const odd = ["Maximiliana Wolfeschlegelsteinhausen-Bergerdorff of Saxony", "محمد عبد الله", "שרה"];
  const more = Array.from({ length: 26 }, (_, at) => `Guest ${String.fromCharCode(65 + at).repeat(3)}`);
  await home.json("add", "thread", "title=Wedding");
  const app = await open("h");
  await app.press("b");
  await app.page.getByLabel("Title").fill("hall");
  await app.page.getByLabel("Total").fill("30000");
  await addNames(app, [...odd, ...more].join(", "));
  await cell(app, "Paid", "You").uncheck();
  await app.sees(".bill-grid .doubt", "paid");
  await cell(app, "Paid", "שרה").check();
  await app.counts(".bill-grid .doubt", 0);
  await app.inspect("bill-of-thirty");
  await expect(app.first(".bill-grid tfoot")).toBeInViewport();
  await expect(app.first(".sheet .primary")).toBeInViewport();
  await app.resize(480, 720);
  await app.inspect("bill-of-thirty-narrow");
  await app.press("Control+Enter");
  await app.counts(".plan li", 29);
  await goDark(app);
  await app.inspect("tab-of-thirty-narrow-dark");
  await app.resize(1440, 860);
  await app.page.locator(".plan li", { hasText: "محمد" }).scrollIntoViewIfNeeded();
  await app.inspect("tab-of-thirty");
});

test("an item that is added in review can repeat", async ({ home, open }) => {
  await home.capture("buy milk");
  const app = await open("i");
  await app.page.getByRole("button", { name: "Add an item" }).click();
  await app.first(".form select").selectOption("Bill to split");
  await app.page.getByLabel("Title").fill("rent");
  await app.page.getByLabel("Total").fill("900");
  await addNames(app, "Ana");
  await app.page.getByLabel("Repeats").fill("every friday");
  await app.press("Enter");
  await app.counts(".form", 0);
  await app.inspect("bill-added-in-review");
  await expect.poll(() => home.listed("actions", "paid")).toContainEqual({ me: "900.00" });
});

test("an expense that is split keeps its day, in review and in the ledger", async ({ home, open }) => {
  const at = "2026-03-02T18:00:00Z";
  await home.json(
    "accept",
    (await home.json<{ id: string }>("capture", "lunch 20", "--at", at)).id,
    "--as-is",
  );
  await home.json("capture", "taxi 30", "--at", at);
  const app = await open("m ] Enter");
  await app.press("s");
  await addNames(app, "Ana");
  await app.press("Enter");
  await app.counts(".form", 0);
  await app.press("g i Enter");
  await app.first(".card select").selectOption("Bill to split");
  await app.sees("[data-field=date] input", "Mar 2, 2026");
  await addNames(app, "Ana");
  await app.press("Enter");
  await app.sees("[role=status]", "Added to your ledger");
  expect(await home.listed("bills", "date")).toEqual(["2026-03-02", "2026-03-02"]);
});
