// A receipt, from the paperclip to the ledger.

import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import type { App } from "./support/app";
import { goDark } from "./support/bills";
import { ROOT } from "./support/environment";
import { expect, test } from "./support/fixtures";
import type { Home } from "./support/home";

const RECEIPT =
  "OAK STREET DELI\nMarch 8, 2026\nTomato soup  6.50\nRye bread    3.50\nTOTAL      $10.00\nCASH        20.00\nCHANGE      10.00";

const DINNER =
  "LUNA TRATTORIA\nMarch 8, 2026\nRisotto     20.00\nPizza       14.00\nWater        6.00\nSubtotal    40.00\nTax          4.00\nTOTAL      $44.00\nVISA        44.00";

async function attachReceipt(
  home: Home,
  app: App,
  words = RECEIPT,
  name = "deli.png",
  changes: string[] = [],
) {
  const drawing = [
    "-font",
    "DejaVu-Sans-Mono",
    "-pointsize",
    "26",
    "-interline-spacing",
    "10",
    `label:${words}`,
  ];
  await home.run("convert", [...drawing, "-bordercolor", "white", "-border", "30", ...changes, name]);
  await app.first(".capture input[type=file]").setInputFiles(home.path(name));
  await app.sees(".capture-panel", name);
}

test("a receipt is read in the background, and the words that come with it win", async ({ home, open }) => {
  home.env.QILIFE_MODELS = join(ROOT, "target/picture-models");
  const app = await open("i");
  await attachReceipt(home, app);
  await app.enter("split with Ana");
  await app.sees(".card", "OAK STREET DELI");
  await app.click(".file-words summary");
  await app.sees(".file-words", "Tomato soup");
  await app.inspect("receipt");
  await goDark(app);
  await app.resize(560, 760);
  await app.inspect("receipt-narrow-dark");
  await app.press("Escape a");
  await expect.poll(() => home.balances()).toEqual(["5.00"]);
});

test("a value lights its place on a tilted photo, and a click on a number uses it", async ({
  home,
  open,
}) => {
  home.env.QILIFE_MODELS = join(ROOT, "target/picture-models");
  const app = await open("i");
  await attachReceipt(home, app, RECEIPT, "deli.jpg", ["-background", "gray", "-rotate", "8"]);
  await app.press("Enter");
  await app.sees(".card", "$10.00");
  await app.page.locator(".card").getByText("$10.00").first().hover();
  // The change is 10.00 too, two rows further down.
  await app.counts(".paper [data-lit]", 1);
  const [total, cash] = [app.first(".paper [data-lit]"), app.page.getByLabel("Use $20.00 as the amount")];
  expect((await total.boundingBox())?.y).toBeLessThan((await cash.boundingBox())?.y ?? 0);
  await app.inspect("receipt-lit");
  await app.page.getByLabel("Use $6.50 as the amount").click();
  await app.sees(".card", "$6.50");
  await app.press("a");
  await expect.poll(() => home.listed("transactions", "amount")).toEqual(["6.50"]);
});

test("a receipt's lines are given to people, and the tax follows them", async ({ home, open }) => {
  home.env.QILIFE_MODELS = join(ROOT, "target/picture-models");
  const app = await open("i");
  await attachReceipt(home, app, DINNER);
  await app.press("Enter");
  await app.page.getByRole("button", { name: "Split by item" }).click();
  await app.page.getByLabel("Add people").fill("Ana and Raj");
  await app.press("Enter");
  const give = (line: string, name: string) =>
    app.page.getByRole("listitem", { name: line }).getByRole("button", { name }).click();
  await give("Risotto", "Ana");
  await give("Pizza", "You");
  await give("Pizza", "Raj");
  await app.sees(".by-item dl", "You $9.90 Ana $24.20 Raj $9.90");
  await app.inspect("by-item");
  await app.page.getByLabel("Price of Water").fill("");
  await app.sees(".by-item .doubt", "differ from the total by $10.00");
  await goDark(app);
  await app.resize(480, 760);
  await app.inspect("by-item-narrow-dark");
  await app.page.getByLabel("Price of Water").fill("6");
  await app.page.getByRole("button", { name: "Use this split" }).click();
  await app.sees(".card .bill-table", "$24.20");
  await app.press("Escape a");
  await expect.poll(async () => (await home.balances()).toSorted()).toEqual(["24.20", "9.90"]);
  expect(await home.listed("bills", "date")).toEqual(["2026-03-08"]);
});

test("a PDF's page is shown, and its receipt joins the expense that was typed", async ({ home, open }) => {
  await home.json(
    "accept",
    (await home.json<{ id: string }>("capture", "dinner 44", "--at", "2026-03-08T20:00")).id,
  );
  const app = await open("i");
  const printer = await app.page.context().newPage();
  await printer.setContent(
    `<pre style="font-size: 28px">${DINNER}</pre><p style="break-before: page">Thank you</p>`,
  );
  await printer.pdf({ path: home.path("dinner.pdf"), format: "A5" });
  await printer.close();
  await home.json("capture", "--attach", "dinner.pdf", "--at", "2026-03-08T21:00");
  await app.sees(".paper figcaption", "1 of 2");
  await app.page.locator(".card").getByText("$44.00").first().hover();
  await app.counts(".paper [data-lit]", 1);
  const box = await app.first(".paper [data-lit]").boundingBox();
  expect(box?.width).toBeGreaterThan(2 * (box?.height ?? Infinity));
  await app.inspect("receipt-pdf");
  await app.page.getByRole("button", { name: "Join them, with the receipt" }).click();
  await expect.poll(() => home.listed("transactions", "title")).toEqual(["dinner"]);
  await app.press("Escape g m ]");
  await app.page.getByText("Dinner").first().click();
  await app.sees(".why .attachments", "dinner.pdf");
  await app.inspect("expense-with-receipt");
});

test("without the models a picture says that it was not read, and offers them", async ({ home, open }) => {
  const app = await open("i");
  await attachReceipt(home, app);
  await app.press("Enter");
  await app.sees(".file-work", "Download the models");
  await app.sees(".question", "What is this?");
  await app.inspect("receipt-unread");
});

test("the inbox names a file in the watched folder that is too large", async ({ home, open }) => {
  mkdirSync(home.path("phone"));
  writeFileSync(home.path("phone/film.pdf"), "");
  truncateSync(home.path("phone/film.pdf"), 30_000_000);
  await home.json("settings", "phone_folder", home.path("phone"));
  const app = await open("i");
  await app.sees("main [role=alert]", "film.pdf");
  await app.inspect("inbox-folder-problem");
});
