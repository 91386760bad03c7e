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

async function attachReceipt(home: Home, app: App) {
  const drawing = [
    "-font",
    "DejaVu-Sans-Mono",
    "-pointsize",
    "26",
    "-interline-spacing",
    "10",
    `label:${RECEIPT}`,
  ];
  await home.run("convert", [...drawing, "-bordercolor", "white", "-border", "30", "deli.png"]);
  await app.first(".capture input[type=file]").setInputFiles(home.path("deli.png"));
  await app.sees(".capture-panel", "deli.png");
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
