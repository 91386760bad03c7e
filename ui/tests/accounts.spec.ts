import { month, spend } from "./support/accounts";
import { expect, test } from "./support/fixtures";

const ACCOUNTS = "m [ [";
const COMING_UP = "m [";

test("an account is added, edited and made the default", async ({ home, open }) => {
  const app = await open(ACCOUNTS);
  await app.sees("main", "No accounts yet");
  await app.inspect("accounts-empty");
  await app.press("n");
  await app.page.getByLabel("Name", { exact: true }).fill("Checking");
  await app.page.getByLabel("Opening balance").fill("1000");
  await app.press("Enter");
  await app.sees(".row-list", "Checking $1,000.00");
  await app.sees(".review-bar", "Make default");
  await app.press("d");
  await app.sees(".row-list", "Default");
  await home.record("lunch 12.50");
  await app.sees(".register", "Lunch -$12.50 $987.50");
  await app.press("d");
  await app.sees("[role=status]", "no default account");
  expect(await home.json("settings")).toMatchObject({ default_account: "" });

  await app.press("Enter");
  await app.page.getByLabel("Opening balance").fill("-20");
  await app.press("Enter");
  await app.sees(".net-worth", "Net worth -$32.50");
  await app.click(".register button");
  await app.sees(".record h2", "Lunch");
});

test("net worth counts cards and debts, and a difference from the bank is explained", async ({
  home,
  open,
}) => {
  await home.json("add", "account", "title=Checking", "type=current", "opening=1000", "digits=4421");
  await home.json("add", "account", "title=Visa", "type=card", "opening=-250");
  await spend(home, "Salary", "2000", month(-1), "account=Checking", "direction=in");
  await spend(home, "Dentist", "80", month(0), "account=Checking");
  await home.record("Raj owes me 40", "I owe Ana 15");
  const app = await open(ACCOUNTS);
  await app.sees(".net-worth", "$2,695.00 $2,670.00 in accounts · $40.00 owed to you · you owe $15.00");
  await app.sees(".register", "Dentist -$80.00 $2,920.00");
  await app.sees(".register", "Salary +$2,000.00 $3,000.00");
  await app.inspect("accounts");

  await app.press("r");
  await app.enter("lots");
  await app.counts(".sheet [role=alert]", 1);
  await app.press("Control+a");
  await app.enter("2920");
  await app.sees(".sheet", "Matches the bank’s balance of $2,920.00");
  await app.press("Control+a");
  await app.enter("3000");
  await app.sees(".sheet", "$80.00 lower than the bank’s balance of $3,000.00");
  await app.inspect("reconcile");
  await app.page.locator(".explanations").getByRole("button", { name: "Dentist" }).click();
  await app.sees(".record h2", "Dentist");
  await app.press("Alt+ArrowLeft");
  await app.sees(".review-bar", "Reconcile");
  await app.press("r");
  await app.sees(".sheet", "Difference -$80.00");
  await app.press("Escape");
  await app.resize(700, 760);
  await app.page.emulateMedia({ colorScheme: "dark" });
  await app.inspect("accounts-narrow");
});

test("an imported statement is held against the ledger without typing", async ({ home, open }) => {
  const file = home.writeFile(
    "bank.csv",
    "Date,Description,Amount,Balance\n2025-03-14,BAKERY,-10.00,490.00\n2025-03-20,GARAGE,-90.00,400.00\n",
  );
  const { id } = await home.json<{ id: string }>("import", file, "--account", "Current");
  await home.json("accept", id);
  const app = await open(ACCOUNTS);
  await app.sees(".bank-verdict", "Matches the bank’s balance of $400.00 on Mar 20, 2025");
  await spend(home, "Flowers", "25", "2025-03-16", "account=Current");
  await app.sees(".row-list", "Differs from the bank");
  await app.sees(".register", "Flowers not cleared -$25.00 $465.00");
  await app.inspect("account-differs");
  await app.press("r");
  await app.sees(".reconciled", "WOULD EXPLAIN ALL OF IT Flowers");
});

test("deleting an account says first what becomes of its records", async ({ home, open }) => {
  await spend(home, "Flowers", "25", month(0), "account=Current");
  await home.json("add", "account", "title=Spare");
  const app = await open(ACCOUNTS);
  await app.sees(".why", "or named it in an import or a payment");
  await app.press("#");
  await app.sees(".sheet", "Its 1 record will stay in your ledger with no account");
  await app.inspect("account-delete");
  await app.press("Escape");
  await app.counts(".sheet", 0);
  expect(await home.listed("transactions", "account")).toEqual(["Current"]);
  await app.press("#");
  await app.counts(".sheet .primary:focus", 1);
  await app.press("Enter");
  await app.sees(".record h2", "Spare");
  expect(await home.listed("transactions", "account")).toEqual([null]);
  // An empty one goes with no question.
  await app.press("#");
  await app.sees("main", "No accounts yet");
});

test("subscriptions are accepted or dismissed, and move the expected balance", async ({ home, open }) => {
  const app = await open(COMING_UP);
  await app.sees("main", "No money is due in the next 60 days");
  await app.inspect("coming-up-empty");
  await home.json("add", "account", "title=Checking", "opening=500");
  for (const back of [-2, -1, 0]) {
    await spend(home, "Netflix", "10", month(back), "account=Checking");
    await spend(home, "Gym", "40", month(back), "account=Checking");
  }
  await spend(home, "Rent", "900", month(1), "account=Checking", "rrule=every month");
  await app.sees(".row-list", "Rent");
  await app.sees(".record", "Today $350.00");
  await app.sees(".record", "It goes below zero");
  await app.sees(".register", "-$600.00");
  await app.inspect("coming-up");

  await app.page.getByRole("option", { name: "Gym" }).first().click();
  await app.counts(".record-links li", 3);
  await app.inspect("subscription");
  await app.press("#");
  await app.sees("[role=status]", "Dismissed the repeating payment “Gym”");
  await app.page.getByRole("option", { name: "Netflix" }).first().click();
  await app.sees(".record h2", "Netflix");
  await app.press("a");
  await app.sees("[role=status]", "Added the repeating payment “Netflix”");
  await app.counts(".row-list .suggestion", 0);
  expect(await home.listed("actions", "amount")).toContain("10.00");
  await app.press("Home");
  await app.sees(".register", "-$560.00");
  await app.resize(700, 760);
  await app.page.emulateMedia({ colorScheme: "dark" });
  await app.inspect("coming-up-narrow");
  await app.press("z");
  await app.sees(".row-list", "FOUND IN YOUR HISTORY");
});
