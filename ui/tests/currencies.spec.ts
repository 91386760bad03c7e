import { expect, test } from "./support/fixtures";

test("spending in three currencies is totalled by the rates that it has", async ({ home, open }) => {
  await home.json("add", "thread", "title=Lisbon", "rate=EUR=1.1");
  await home.record("groceries 40", "hotel €200 #Lisbon", "ramen 1200 yen");
  const app = await open("m ] ]");
  await app.sees(".totals", "≈ $260.00");
  await app.sees(".spending", "no exchange rate: ¥1,200 of spending");
  await app.sees(".record-links", "€200.00 at 1 EUR = 1.1 USD ≈ $220.00");
  await app.inspect("spending-converted");
  await app.resize(480, 760);
  await app.page.emulateMedia({ colorScheme: "dark" });
  await app.inspect("spending-converted-narrow");
  await app.page.getByText("EUR", { exact: true }).click();
  await app.sees(".totals", "€200.00");
});

test("pounds and euros are settled with one payment", async ({ home, open }) => {
  await home.json("settings", "currency", "GBP");
  await home.record("lent Chloe 55", "lent Chloe €100");
  const app = await open("m");
  await app.sees(".review-bar", "Settle up");
  await app.press("s");
  await app.counts(".sheet input:focus", 1);
  await app.enter("one payment");
  await app.sees(".sheet", "no rate from EUR to GBP");
  await app.press("Enter");
  await app.sees(".sheet [role=alert]", "no rate from EUR to GBP");
  await app.write("EUR=0.86");
  await app.sees(".sheet", "Chloe pays you £141.00");
  await app.inspect("one-payment");
  await app.resize(480, 760);
  await app.page.emulateMedia({ colorScheme: "dark" });
  await app.inspect("one-payment-narrow");
  await app.press("Enter");
  await app.sees("[role=status]", "Chloe paid you 141.00 GBP");
  expect(await home.balances()).toEqual([]);
});

test("a failure to fetch the reference rates is shown beside their setting", async ({
  home,
  open,
  server,
}) => {
  home.env.QILIFE_RATES_URL = `${server.url}/rates.zip`;
  const app = await open("s");
  await app.page.getByLabel("Fetch exchange rates").click();
  await app.page.getByText("Fetch now").click();
  await app.sees("main [role=alert]", "could not be fetched");
  await app.inspect("reference-rates");
});
