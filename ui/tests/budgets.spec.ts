import { month, spend } from "./support/accounts";
import { expect, test } from "./support/fixtures";

const BUDGETS = "m [ [ [";

test("a budget is added, overspent, and given a new limit from this month", async ({ home, open }) => {
  await spend(home, "Market", "60", month(-1), "category=Groceries");
  await spend(home, "Corner shop", "112.50", month(0), "category=Groceries");
  const app = await open(BUDGETS);
  await app.sees("main", "No budgets yet");
  await app.inspect("budgets-empty");
  await app.press("n");
  await app.write("Groceries");
  await app.press("Tab");
  await app.page.getByLabel("Limit", { exact: true }).fill("100");
  await app.press("Enter");
  await app.sees(".budget-row", "Groceries $12.50 over $112.50 of $100.00");
  await app.sees(".record-links", "Corner shop $112.50");

  await app.press("l");
  await app.page.getByLabel("Limit", { exact: true }).fill("150");
  await app.press("Enter");
  await app.sees(".budget-row", "$37.50 left");
  await app.press("ArrowLeft");
  await app.sees(".budget-row", "$40.00 left $60.00 of $100.00");
  await app.sees(".record-links", "Market $60.00");
  await app.press("Enter");
  await app.page.getByLabel("Limit", { exact: true }).fill("70");
  await app.press("Enter");
  await app.sees(".budget-row", "$10.00 left");

  await app.press("n");
  await app.write("Travel");
  await app.press("Tab");
  await app.page.getByLabel("From the month").fill(month(2));
  await app.page.getByLabel("Limit", { exact: true }).fill("500");
  await app.press("Enter");
  await app.sees(".record h2", "Travel");
  await app.press("ArrowLeft");
  await app.counts(".budget-row", 1);
});

test("what is left shows on the first tab, for categories, groups and threads", async ({ home, open }) => {
  await home.json("add", "thread", "title=Kitchen");
  await spend(home, "Tiles", "640", month(-14), "thread=Kitchen");
  await spend(home, "Petrol", "55", month(0), "category=Fuel");
  await spend(home, "Sushi", "92", month(0), "category=Eating out");
  await home.json("categories", "group", "Fuel", "Car");
  await home.json("add", "budget", "category=Car", "amount=200", `from=${month(-1)}`, "carries=yes");
  await home.json("add", "budget", "category=Eating out", "amount=80");
  await home.json("add", "budget", "thread=Kitchen", "amount=3000");
  const app = await open("m");
  await app.sees(".budgets-left", "Eating out $12.00 over · Car $345.00 left · Kitchen $2,360.00 left");
  await app.inspect("budgets-left");
  await app.click(".budgets-left");
  await app.sees(".record", "$55.00 of $200.00, plus $200.00 carried over");
  await app.sees(".record-links", "Petrol");
  await app.inspect("budgets");
  await app.press("End");
  await app.sees(".record-links", "Tiles $640.00");
  await app.press("k");
  await app.sees(".budget-left", "$12.00 over");
  await app.resize(700, 760);
  await app.page.emulateMedia({ colorScheme: "dark" });
  await app.inspect("budgets-narrow");
});

test("a card payment that is not itemised can be counted as spending", async ({ home, open }) => {
  await home.json("add", "account", "title=Visa", "type=card");
  const toTheCard = ["nature=transfer", "account=Checking", "other_account=Visa"];
  await spend(home, "Card payment", "400", month(0), ...toTheCard);
  await spend(home, "Card top-up", "50", month(0), ...toTheCard);
  const app = await open(BUDGETS);
  await app.sees(".not-itemised", "$450.00 is not itemised");
  await app.press("i");
  await app.counts(".unitemised li", 2);
  await app.inspect("not-itemised");
  await app.click(".unitemised li:has-text('top-up') button");
  await app.counts(".unitemised li", 1);
  await app.press("Escape [");
  await app.sees(".totals", "Spent $50.00");
  await app.sees(".not-itemised", "$400.00 is not itemised");
  await app.press("i");
  await app.click(".unitemised button");
  await app.sees(".totals", "Spent $450.00");
  await app.counts(".sheet, .not-itemised", 0);
});

test("categories are renamed, merged and grouped", async ({ home, open }) => {
  await spend(home, "Petrol", "55", month(0), "category=Gasoline");
  await spend(home, "Diesel", "30", month(0), "category=Derv");
  const app = await open(BUDGETS);
  await app.press("o");
  await app.sees(".sheet", "Gasoline 1 record");
  await app.inspect("categories");
  await app.enter("gasoline");
  await app.enter("Motor fuel");
  await app.sees("[role=status]", "Renamed the category “Gasoline” to “Motor fuel”");
  await app.enter("derv");
  await app.write("motor");
  await app.inspect("category-changes");
  await app.enter(" fuel");
  await app.sees("[role=status]", "Merged the category “Derv” into “Motor fuel”");
  await app.sees(".sheet", "Motor fuel 2 records");
  await app.enter("motor");
  await app.write("Van");
  await app.page.getByText("Put in a new group “Van”").click();
  await app.sees(".sheet", "Van › Motor fuel");
  await app.enter("motor");
  await app.page.getByText("Take out of the group “Van”").click();
  await app.sees("[role=status]", "out of its group");
  await app.press("Escape");
  await app.counts(".sheet", 0);
  expect(await home.listed("transactions", "category")).toEqual(["Motor fuel", "Motor fuel"]);
});
