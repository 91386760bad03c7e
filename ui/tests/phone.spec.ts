// The phone's page against the real `qilife serve`: a day away from the desk.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { encode } from "uqr";

import { ROOT } from "./support/environment";
import { expect, test } from "./support/fixtures";
import { type Home, PASSPHRASE } from "./support/home";
import { Phone } from "./support/phone";
import { Server, freePort } from "./support/servers";

const DOCUMENTS = "SELECT kind, count(*) FROM documents GROUP BY kind";

async function ledger(home: Home) {
  const kinds = ["actions", "transactions", "bills", "obligations", "people"];
  return [
    await home.sql(DOCUMENTS),
    await home.balances(),
    ...(await Promise.all(kinds.map((kind) => home.json("list", kind)))),
  ];
}

test("a phone works with no network, and both vaults are equal after it is back", async ({ home, other }) => {
  await home.record(
    "call the bank today",
    "water the ferns today",
    "dentist tomorrow 3pm",
    "add milk and eggs to the shopping list",
    "budget 300 a month for groceries",
    "taxi 20",
    "paid 60 for the hostel, split with Ana #lisbon",
  );
  const server = await Server.of(home);
  let phone = await Phone.start(home, server.origin);
  await phone.sees("h1", "Install QiLife first");
  await phone.inspect("install");
  await phone.tap("Use it in this browser instead");
  await phone.sees(".code-form", "passphrase");
  await phone.inspect("pair");
  await phone.pair();
  await phone.isSynced();
  await phone.inspect("inbox-empty");
  await phone.worksOffline();
  await server.stop();
  phone = await phone.restart();

  await phone.type("groceries 42.10; Raj owes me 12.50 for lunch");
  await phone.sees(".live-items", "Raj owes you $12.50");
  // As the keyboard does.
  await phone.resize(390, 500);
  await expect(phone.first(".tab-bar")).toBeHidden();
  await phone.inspect("typing");
  await phone.resize(390, 800);
  await phone.tap("Save");
  await phone.sees(".toast", "Saved");
  await phone.capture("paid 90 for dinner, split with Ana and Raj");
  await phone.capture("coffee 4");
  await phone.go("Inbox");
  await phone.sees(".sync-badge", "Offline · 6 changes to send");
  await phone.inspect("inbox");
  await phone.swipe(phone.row("coffee"), 150);
  await phone.sees(".toast", "Accepted");
  await phone.tap("Undo");
  await phone.sees(".toast", "Undid");
  await phone.swipe(phone.row("coffee"), -150);
  await phone.sees(".toast", "Rejected");
  await phone.row("dinner").tap();
  await phone.sees(".card", "Share");
  await phone.inspect("review");
  await phone.tap("Edit");
  await phone.counts(".bill-grid", 1);
  await phone.inspect("bill-form");
  await phone.tap("Cancel");
  await phone.tap("Accept");
  await phone.sees(".source", "groceries 42.10");
  await phone.tap("Accept");
  await phone.sees("main", "Nothing is waiting");

  await phone.go("Today");
  await phone.row("Call the bank").locator(".tick").tap();
  await phone.sees(".toast", "Completed “call the bank");
  await phone.swipe(phone.row("Water the ferns"), 150);
  await phone.sees(".toast", "Completed “water the ferns");
  await phone.inspect("today");
  await phone.row("Dentist").tap();
  const [event] = await Promise.all([phone.page.waitForEvent("download"), phone.tap("Add to calendar")]);
  expect(readFileSync(await event.path(), "utf8")).toMatch(/SUMMARY:dentist[^]*BEGIN:VALARM/);
  await phone.inspect("action");
  await phone.tap("Move");
  await phone.counts(".sheet", 1);
  await phone.inspect("sheet");
  // Back closes the sheet, then the row, and then goes home.
  await phone.page.goBack();
  await phone.counts(".sheet", 0);
  await phone.counts(".record", 1);
  await phone.page.goBack();
  await phone.counts(".record", 0);
  await phone.page.goBack();
  await phone.sees("h1", "Inbox");

  await phone.go("Actions");
  await phone.tap("Lists");
  await phone.inspect("lists");
  await phone.row("Shopping").tap();
  await phone.tap("Open as a list");
  await phone.page.getByRole("checkbox", { name: "milk" }).tap();
  await phone.sees(".list-page header", "1 of 2");
  await phone.inspect("list");

  await phone.page.emulateMedia({ colorScheme: "dark" });
  await phone.resize(360, 740);
  await phone.go("Money");
  await phone.sees(".row-list", "$42.50");
  await phone.inspect("balances");
  await phone.page
    .locator(".filters")
    .getByRole("button", { name: /lisbon/i })
    .tap();
  await phone.sees(".record", "$30.00");
  await phone.inspect("tab");
  await phone.go("Money");
  await phone.tap("Budgets");
  await phone.sees(".budget-row", "$257.90");
  await phone.inspect("budgets");
  await phone.tap("Spending");
  await phone.sees("main", "Groceries");
  await phone.inspect("spending");
  await phone.tap("Search");
  await phone.page.getByRole("combobox", { name: "Search" }).fill("taxi");
  await phone.sees(".picker", "$20.00");
  await phone.inspect("search", ["scrollable-region-focusable"]);
  await phone.first(".picker [role=option]").tap();
  await phone.tap("Edit");
  await phone.page.getByLabel("Amount").fill("22");
  await phone.inspect("form");
  await phone.page.getByRole("button", { name: /Save/ }).tap();
  await phone.sees(".toast", "Changed");

  const taxi = (await home.json<{ id: string; title: string }[]>("list", "transactions")).find(
    ({ title }) => title === "taxi",
  );
  await home.json("edit", taxi?.id ?? "", "amount=25");
  await home.sync();
  await server.start();
  await phone.syncNow();
  await phone.inspect("more");
  await phone.page.getByRole("button", { name: "AI Flags" }).tap();
  await phone.row("taxi").tap();
  await phone.sees("main", "$25.00");
  await phone.inspect("clash");
  await phone.page.getByRole("button", { name: /22/ }).first().tap();
  await phone.syncNow();

  await home.sync();
  await phone.copyVaultTo(other);
  expect(await ledger(other)).toEqual(await ledger(home));
  expect((await home.balances()).toSorted()).toEqual(["42.50", "60.00"]);
  expect(await home.listed("transactions", "amount")).toContain("22.00");
  for (const device of [home, other]) expect(await device.json("check")).toMatchObject({ problems: [] });
});

test("a phone reads dates as the computer does, never swaps an open row, and tells a list's history truly", async ({
  home,
}) => {
  await home.record(
    "Ana owes me 5 for tea",
    "Raj owes me 7 for cake",
    "add milk and eggs to the shopping list",
  );
  await home.json("settings", "locale", "en-GB");
  const server = await Server.of(home);
  const phone = await Phone.paired(home, server.origin);
  await phone.capture("vet 3/4 3pm");
  await phone.capture("lunch 12");
  await expect(phone.row("vet")).toContainText("3 Apr");

  await phone.syncNow();
  await phone.go("Inbox");
  await phone.row("lunch").tap();
  await home.sync();
  const lunch = (await home.json<{ id: string; text: string }[]>("inbox")).find(
    ({ text }) => text === "lunch 12",
  );
  await home.json("accept", lunch?.id ?? "");
  await home.sync();
  await phone.page.evaluate(() => window.dispatchEvent(new Event("online")));
  await phone.counts(".source", 0);
  await expect(phone.row("vet")).toBeVisible();

  await phone.go("Money");
  await phone.sees(".row-list", "Ana");
  await phone.tap("Balances");
  await phone.row("Ana").tap();
  await phone.tap("Settle up");
  await phone.page.getByRole("option", { name: /Ana paid you/ }).tap();
  await phone.sees(".toast", "Settled up with Ana");
  await expect(phone.row("Raj")).toBeVisible();
  await phone.counts(".record", 0);
  await phone.tap("Coming up");
  await phone.inspect("coming-up");

  await phone.syncNow();
  await phone.inspect("more-locale");
  await phone.page.getByRole("button", { name: "Find" }).tap();
  await phone.inspect("find");
  await server.stop();
  await phone.go("Actions");
  await phone.tap("Lists");
  await phone.row("Shopping").tap();
  await phone.page.getByRole("checkbox", { name: "milk" }).tap();
  await phone.sees(".history", "Ticked “milk”");
  await home.record("got the eggs");
  await home.sync();
  await server.start();
  await phone.page.evaluate(() => window.dispatchEvent(new Event("online")));
  await phone.sees(".history", "Ticked “eggs”");
  expect(await phone.text(".history")).not.toContain("Unticked");
});

test("a photo is read by the computer, a large file comes when it is looked at, and an erasure reaches the phone", async ({
  home,
  other,
}) => {
  home.env.QILIFE_MODELS = join(ROOT, "target/picture-models");
  const receipt = "label:OAK STREET DELI\nMarch 8, 2026\nSoup     6.50\nTOTAL   $6.50\nVISA     6.50";
  await home.run("convert", [
    "-font",
    "DejaVu-Sans-Mono",
    "-pointsize",
    "26",
    "-interline-spacing",
    "10",
    receipt,
    "-bordercolor",
    "white",
    "-border",
    "30",
    "deli.png",
  ]);
  for (const name of ["seen", "unseen"]) {
    await home.run("convert", ["-size", "300x200", "xc:", "+noise", "Random", `${name}.png`]);
    await home.json("capture", `the ${name} wallpaper`, "--attach", `${name}.png`);
  }
  const secret = await home.capture("the locker code is zebra");
  const phone = await Phone.paired(home, (await Server.of(home)).origin);

  await phone.first("input[capture]").setInputFiles(home.path("deli.png"));
  await phone.row("deli.png").tap();
  await expect.poll(async () => JSON.stringify(await home.json("inbox"))).toContain("OAK STREET DELI");
  await home.json("erase", secret, "--yes");
  await home.sync();
  await phone.syncNow();
  await phone.go("Inbox");
  await phone.row("deli.png").tap();
  await phone.sees(".card", "OAK STREET DELI");
  await phone.inspect("receipt");
  await phone.tap("Back");
  await phone.row("the seen wallpaper").tap();
  await phone.counts(".paper img", 1);

  await phone.copyVaultTo(other);
  expect([await phone.holds("wallpaper"), await phone.holds("zebra")]).toEqual([true, false]);
  const kept = await other.sql("SELECT name FROM attachments JOIN blobs USING (sha256) ORDER BY name");
  expect(kept.split("\n")).toEqual(["deli.png", "seen.png", ""]);
});

test("what the share sheet sends waits in the box", async ({ home }) => {
  const phone = await Phone.paired(home, (await Server.of(home)).origin);
  await phone.worksOffline();
  await phone.page.evaluate(async () => {
    const body = new FormData();
    body.append("text", "Table for two on Friday at 8pm");
    body.append("files", new File(["%PDF-"], "booking.pdf"));
    await fetch("./share", { method: "POST", body });
  });
  await phone.open();
  await phone.sees(".capture textarea", "Table for two");
  await phone.sees(".capture-panel", "booking.pdf");
  expect(await home.json("inbox")).toEqual([]);
});

test("Settings serves the page, a scanned code pairs, and a revoked phone keeps what it has not sent", async ({
  home,
  open,
}) => {
  const [app, port] = [await open("s"), await freePort()];
  await app.page.getByRole("button", { name: "Phone", exact: true }).click();
  await app.inspect("settings-phone-off");
  await app.page.getByRole("button", { name: "Turn on" }).click();
  const typed = {
    Address: `http://127.0.0.1:${port}`,
    "Listen at": `127.0.0.1:${port}`,
    Passphrase: PASSPHRASE,
    "Once more": PASSPHRASE,
  };
  for (const [label, value] of Object.entries(typed)) await app.page.getByLabel(label).fill(value);
  await app.inspect("settings-phone-sheet");
  await app.press("Enter");
  await app.page.getByRole("button", { name: "Show a code" }).click();
  await app.sees(".pairing-code", "-");
  await app.inspect("settings-phone");
  await expect(() => fetch(typed.Address)).toPass();

  const phone = await Phone.start(home, typed.Address);
  await phone.tap("Use it in this browser instead");
  // A camera that is held over the code.
  await phone.page.evaluate(
    (squares) => {
      const canvas = Object.assign(document.createElement("canvas"), {
        width: 8 * squares.length,
        height: 8 * squares.length,
      });
      const pen = canvas.getContext("2d");
      const draw = (isDark: boolean, x: number, y: number) =>
        pen && Object.assign(pen, { fillStyle: isDark ? "#000" : "#fff" }).fillRect(8 * x, 8 * y, 8, 8);
      setInterval(() => squares.forEach((row, y) => row.forEach((isDark, x) => draw(isDark, x, y))), 100);
      navigator.mediaDevices.getUserMedia = () => Promise.resolve(canvas.captureStream());
    },
    encode(await app.text(".pairing-code"), { border: 4 }).data,
  );
  await phone.tap("Scan the code");
  await phone.sees(".code-form input", await app.text(".pairing-code"));
  await phone.page.getByLabel("Sync passphrase").fill("not the words");
  await phone.tap("Pair");
  await phone.sees(".problem", "does not open this vault");
  await phone.page.getByLabel("Sync passphrase").fill(PASSPHRASE);
  await phone.tap("Pair");
  await phone.isSynced();

  await app.page.getByRole("button", { name: "Change the address" }).click();
  await app.page.getByLabel("Address").fill("https://desk.example.org");
  await app.press("Enter");
  await app.sees(".sheet .problem", "starts with an empty vault");
  await app.page.getByRole("button", { name: "Cancel" }).click();
  await app.page.getByRole("button", { name: "Revoke" }).click();
  await app.sees(".status-bar", "still holds the vault");
  await phone.capture("stamps 3");
  await phone.go("More");
  await phone.sees(".more", "no longer paired");
  expect(await home.json("inbox")).toEqual([]);
  await phone.pair();
  await expect.poll(() => home.json("inbox")).toMatchObject([{ text: "stamps 3" }]);
});
