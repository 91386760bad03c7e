import { addNames } from "./support/bills";
import { expect, test } from "./support/fixtures";

test("a dinner is split repaid in parts and counts only as my share", async ({ home, open }) => {
  await home.record("dinner 90");
  const app = await open("m ] Enter");
  await app.sees(".review-bar", "Split");
  await app.press("s");
  await addNames(app, "Ana, Raj");
  await app.press("Enter");
  await app.sees(".bill-table", "You $90.00 $30.00");

  await app.press("[");
  await app.sees(".filters", "You are owed $60.00");
  await app.sees(".review-bar", "Settle up");
  await app.answer("s", "3");
  await app.sees(".record .balance", "Owes you $27.00");
  await app.press("b");
  await app.sees(".statement", "You paid me $3.00 In all, you owe me $27.00.");
  await app.inspect("statement");
  await app.press("Enter");
  await app.sees("[role=status]", "Copied the statement");
  await app.counts(".sheet", 0);
  await app.press("s");
  await app.sees(".sheet", "Ana paid you $27.00");
  await app.inspect("settling");
  await app.press("Enter");
  await app.sees(".record h2", "Raj");
  await app.sees(".review-bar", "Settle up");
  await app.answer("s", "forgive");
  await app.sees("main", "You are square with everyone");

  await app.press("] ]");
  // The share that was forgiven is mine too.
  await app.sees(".totals", "Spent $60.00 Earned $0.00");
  await app.sees(".category", "Eating out $60.00");
  await app.click("header .link");
  await app.sees("[role=status]", "QiLife spending.csv");
  expect(await home.json("check")).toEqual({ problems: [] });
});

test("a debt that is part paid shows its repayments", async ({ home, open }) => {
  await home.record("Raj owes me 40 for tickets", "Raj paid me back 10", "Raj paid me back 5");
  const app = await open("m ] Enter");
  await app.sees(".row-list", "Tickets");
  await app.press("j j");
  await app.sees(".record", "REPAYMENTS");
  await app.counts(".record [data-look=dated] li", 2);
  await app.inspect("part-paid");
});

test("a debt in another currency is repaid in that currency", async ({ home, open }) => {
  await home.record("Raj owes me €40 for tickets");
  const app = await open("m ] Enter");
  await app.sees(".review-bar", "Repay");
  await app.answer("r", "15");
  expect(await home.balances()).toEqual(["25.00"]);
});

test("ticking off the rent offers its expense in the same step", async ({ home, open }) => {
  await home.record("pay rent 900");
  const app = await open("a");
  await app.sees(".record h2", "Pay rent");
  await app.press("d");
  await app.sees(".sheet .suggested", "Rent · $900.00");
  await app.inspect("offer");
  expect(await home.listed("transactions", "amount")).toEqual([]);
  await app.press("Enter");
  await app.sees("[role=status]", "Recorded the payment");
  expect(await home.listed("transactions", "amount")).toEqual(["900.00"]);
});

test("settling up refuses nothing and another currency", async ({ home, open }) => {
  await home.record("lent Sam 50");
  const app = await open("m");
  await app.sees(".review-bar", "Settle up");
  await app.press("s");
  await app.sees(".sheet", "Sam paid you $50.00");
  for (const [typed, refusal] of [
    ["0", "Give an amount above zero"],
    ["5 eur", "Nothing is open with Sam in EUR"],
  ] as const) {
    await app.press("Control+a");
    await app.enter(typed);
    await app.sees(".sheet", refusal);
  }
  await app.inspect("settling-refused");
  expect(await home.listed("repayments", "amount")).toEqual([]);
});

test("two duplicates stand side by side with what depends on each", async ({ home, open }) => {
  await home.record("dinner 90", "paid 90 for dinner, split with Ana and Raj", "Ana paid me back 30");
  const app = await open("f");
  await app.sees(".sides", "1 repayment went to it");
  await app.inspect("duplicate-with-dependants");
  await app.resize(720, 560);
  await app.inspect("duplicate-narrow");
  await app.press("1");
  await app.sees("main", "Nothing is flagged");
  expect(await home.listed("obligations", "amount")).toEqual(["30.00", "30.00"]);
});

test("a debt that turns up after its repayment is offered as that one", async ({ home, open }) => {
  await home.record("Sam paid me back 50");
  await home.json("capture", "lent Sam 50 last week");
  const app = await open();
  await app.sees(".flag", "Accept it as that debt");
  await app.inspect("already-repaid");
  await app.click(".flag .button:visible");
  await app.sees("[role=status]", "Accepted");
  expect(await home.json("balances")).toEqual([]);
});
