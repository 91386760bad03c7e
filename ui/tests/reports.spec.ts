import { month, spend } from "./support/accounts";
import { test } from "./support/fixtures";

const SPENDING = "m ] ]";

test("a year stands beside the year before, and each figure leads to its records", async ({ home, open }) => {
  await home.json("add", "thread", "title=Lisbon");
  await spend(home, "Market", "60", month(0), "category=Groceries", "account=Visa");
  await spend(home, "Hotel", "300", month(0), "category=Travel", "thread=Lisbon");
  await spend(home, "Salary", "2000", month(0), "direction=in");
  await spend(home, "Old market", "45", month(-12), "category=Groceries");
  await spend(home, "Cinema", "20", month(-12), "category=Fun");
  const app = await open(SPENDING);
  await app.sees(".totals", "Spent $360.00 Earned $2,000.00");
  await app.counts(".category:has-text('Fun')", 0);
  await app.inspect("report-month");
  await app.press("y");
  await app.sees(".totals", "Spent $360.00 $65.00 the year before");
  await app.sees(".report-line", "Groceries $60.00 $45.00");
  await app.page.getByLabel("Groceries, the year before").click();
  await app.sees(".record-links", "Old market $45.00");
  await app.counts(".record-links li", 1);
  await app.inspect("report-year");
  await app.click(".record-links button");
  await app.sees(".record h2", "Old market");
  await app.press("Alt+ArrowLeft");
  await app.sees(".breakdown", "GROCERIES, THE YEAR BEFORE");

  await app.press("b b");
  await app.sees(".breakdown", "SPENDING BY PAYEE Year before Hotel $300.00");
  await app.press("b");
  await app.click(".category:has-text('No account')");
  await app.sees(".record-links", "Hotel");
  await app.counts(".record-links li", 1);
  await app.page.getByRole("button", { name: "Thread", exact: true }).click();
  await app.sees(".category", "Lisbon $300.00");
  await app.resize(700, 900);
  await app.page.emulateMedia({ colorScheme: "dark" });
  await app.inspect("report-narrow");
  await app.press("ArrowLeft");
  await app.sees(".totals", "Spent $65.00");
});

test("any dates can be chosen, even when the last year is empty", async ({ home, open }) => {
  await spend(home, "Boiler", "900", "2020-04-06");
  await spend(home, "Paint", "35", "2020-04-05");
  const app = await open(SPENDING);
  await app.page.getByText("Choose other dates").click();
  await app.write("6 April 2020");
  await app.press("Tab");
  await app.enter("5 April 2019");
  await app.sees(".sheet [role=alert]", "The last day is before the first");
  await app.press("Control+a");
  await app.enter("5 April 2021");
  await app.sees(".stepper", "Apr 6, 2020 – Apr 5, 2021");
  await app.sees(".totals", "Spent $900.00");
  await app.inspect("report-dates");
  await app.press("ArrowLeft");
  await app.sees(".totals", "Spent $35.00");
});

test("one currency can be looked at alone, in any period", async ({ home, open }) => {
  await spend(home, "Market", "60", month(0));
  await spend(home, "Hotel", "200 EUR", month(0));
  await spend(home, "Ferry", "30 EUR", month(-12));
  const app = await open(SPENDING);
  await app.sees(".spending", "no exchange rate: €200.00 of spending");
  await app.page.getByText("EUR", { exact: true }).click();
  await app.press("y");
  await app.sees(".totals", "Spent €200.00 €30.00 the year before");
  await app.sees(".record-links", "Hotel €200.00");
  await app.counts(".record-links li", 1);
});
