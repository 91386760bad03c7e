import { expect, test } from "./support/fixtures";

const ERASE = ".source-tools > :last-child";

test("a pasted password is erased from the inbox", async ({ home, open }) => {
  await home.json("capture", "the wifi password is zorkmid");
  const app = await open();
  await app.click(ERASE);
  await app.sees(".sheet", "This cannot be undone");
  await app.sees(".sheet .words", "the wifi password is zorkmid");
  await app.inspect("erase-capture");
  await app.press("Escape");
  await app.counts(".sheet", 0);
  expect(await home.listed("captures", "text")).toEqual(["the wifi password is zorkmid"]);

  await app.click(ERASE);
  await app.sees(".sheet .words", "zorkmid");
  await app.click(".sheet [type=submit]");
  await app.sees("[role=status]", "Erased 1 capture");
  expect(await app.text("body")).not.toContain("zorkmid");
  expect(await home.listed("captures", "text")).toEqual([]);
});

test("records are kept under a title that the owner changes", async ({ home, open }) => {
  await home.record("paid 90 for zorkmid, split with Ana and Raj; call the bank tomorrow");
  const app = await open("a");
  await app.click(".why > :last-child button");
  await app.sees(".sheet", "STAYS, UNDER THESE TITLES");
  await app.inspect("erase-record");
  await app.click(".sheet [type=checkbox]");
  await app.counts(".sheet textarea", 2);
  await app.click(".sheet li:last-child > textarea");
  await app.press("Control+a");
  await app.write("dinner");
  await app.page.evaluate(() => (document.documentElement.dataset.theme = "dark"));
  await app.resize(720, 560);
  await app.inspect("erase-keeping-narrow-dark");
  await app.click(".sheet [type=submit]");
  await app.sees("[role=status]", "Erased 1 capture and 0 records");
  expect(await home.listed("obligations", "title")).toEqual(["dinner", "dinner"]);
  await app.sees(".why", "were erased");
});

test("a pasted login code offers to be erased", async ({ home, open }) => {
  await home.json("capture", "Your Larkspur verification code is 482913. Never share it with anyone.");
  const app = await open();
  await app.sees(".card", "This holds a login code.");
  await app.inspect("login-code");
  await app.click(".card .card-flag button");
  await app.sees(".sheet .words", "482913");
  await app.click(".sheet [type=submit]");
  await app.sees("[role=status]", "Erased 1 capture");
  expect(await home.listed("captures", "text")).toEqual([]);
});
