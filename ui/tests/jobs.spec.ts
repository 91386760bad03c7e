import { join } from "node:path";

import { runEarlier } from "./support/engine";
import { ROOT } from "./support/environment";
import { expect, test } from "./support/fixtures";
import { type Captured } from "./support/home";

const ICON = join(ROOT, "icons/128x128@2x.png");

test("a vague job goes through its questions to funded proved and released", async ({ home, open }) => {
  const app = await open();
  await app.enter("need someone to move some stuff asap, $80");
  await app.sees(".card.suggested", "Job");
  await app.counts(".question", 0);
  await app.press("Escape a");
  await app.sees("[role=status]", "Accepted");
  await app.press("g a");
  await app.sees(".question", "Where exactly?");
  await app.inspect("job-asking");
  await app.press("f");
  await app.sees("[role=alert]", "Settle every term");

  // As on a busy machine, a frame comes before the page has caught up with an answer.
  await app.page.evaluate(
    () => void Object.assign(window, { requestAnimationFrame: (draw: () => void) => draw() }),
  );
  await app.press("ArrowLeft");
  await app.enter("12 Oak St");
  await app.sees(".question button:focus", "Today");
  await app.press("ArrowLeft");
  await app.enter("whenever");
  await app.sees(".question [role=alert]", "cannot be read as a date");
  await app.press("Control+a");
  await app.enter("next tues");
  await app.sees(".question:focus-within", "What exactly");
  await app.write("six boxes and a desk");
  await app.sees(".question :focus", "six boxes and a desk");
  await app.click(".question .primary");
  await app.sees(".job-part", "Job: six boxes and a desk Where: 12 Oak St");
  await app.counts("[role=alert]", 0);
  await app.inspect("job-ready");
  await app.click(".terms-head button");
  await app.counts("[data-field=title] :focus", 1);
  await app.press("Escape");
  await app.counts(".terms", 1);
  await app.press("b");
  await app.sees("[role=status]", "Copied the brief");

  await app.press("f");
  await app.sees(".kind", "Money set aside");
  await app.press("g m");
  await app.sees(".row-list", "SET ASIDE");
  await app.sees(".review-bar", "Add proof");
  await app.press("p");
  await app.counts(".sheet input:focus", 1);
  await app.first(".sheet input[type=file]").setInputFiles(ICON);
  await app.sees(".sheet .chip", "128x128@2x.png");
  await app.inspect("job-proving");
  await app.enter("all in the new flat");
  await expect(app.first(".proof img")).toHaveJSProperty("naturalWidth", 256);
  await app.counts(".sheet", 0);
  await app.inspect("job-proof");
  await app.press("a");
  await app.sees(".proof", "Accepted");
  await app.press("r");
  await app.sees("main", "You are square with everyone");
  await app.press("] Enter");
  await app.sees(".row", "$80.00");
  await app.sees(".why blockquote", "need someone to move some stuff asap, $80");
  expect(await home.json("check")).toEqual({ problems: [] });
});

test("an ordinary action is asked nothing until it is handed off and goes live", async ({ home, open }) => {
  await home.capture("buy milk");
  const app = await open();
  await app.sees(".card", "Buy milk");
  await app.counts(".question", 0);
  await app.press("a");
  await app.sees("[role=status]", "Accepted");
  await app.press("g a");
  await app.sees(".record h2", "Buy milk");
  await app.counts(".terms, .question", 0);

  await app.press("o");
  await app.sees(".review-bar", "Go live");
  await app.press("l");
  await app.counts(".sheet input:focus", 1);
  await app.press("Space Tab Space Enter");
  await app.sees(".sheet [role=alert]", "The price is not final. The price is under the floor");
  await app.inspect("job-live-refused");
  const [id] = await home.listed("actions", "id");
  await home.json("edit", String(id), "price=15");
  await app.press("Tab Space Enter");
  await app.counts(".sheet", 0);
  await app.press("g t");
  await app.sees(".banner", "Buy milk Live since");
  await app.sees(".row-list", "LIVE JOBS Buy milk");
  await app.inspect("job-live");
});

test("folded questions leave their doubt marked and accept opens edit on it", async ({ home, open }) => {
  const { draft } = await home.json<Captured>("capture", "Jo owes me for the tickets", "--attach", ICON);
  await runEarlier(home, 5 * 60 - 4, "shown", { drafts: [draft.id] });

  const app = await open();
  await app.sees(".card", "In doubt: amount. Answer now");
  await app.inspect("folded");
  await app.press("a");
  await app.counts("[data-field=amount] input:focus", 1);
  await app.enter("30");
  await app.sees("main", "Nothing is waiting");
  expect(await home.balances()).toEqual(["30.00"]);
});

test("a live job reminds after thirty minutes and a dispute is split", async ({ home, open }) => {
  const { id } = await home.json<{ id: string }>(
    "job",
    "new",
    "fix the gate at 12 Oak St tomorrow",
    "--price",
    "80",
  );
  await home.json("job", "fund", id);
  await home.json("job", "dispute", id);
  await home.json("job", "live", id, "--respond", "yes", "--accessible", "yes", "--price-final", "yes");
  await runEarlier(home, 30 * 60 - 4, "move_job", { id, step: { to: "note_progress" } });

  const app = await open();
  await app.sees(".banner [role=alert]", "No progress for 30 minutes");
  await app.press("Escape g s");
  await app.sees(".settings", "Nothing yet");
  await app.click(".segments button:last-child");
  await app.resize(720, 760);
  await app.press("g t");
  await app.sees(".review-bar", "Split");
  await app.inspect("job-narrow-dark");
  await app.click(".review-bar button:nth-child(2)");
  await app.counts(".sheet input:focus", 1);
  await app.enter("50");
  await app.sees(".balance", "$50.00 paid, $30.00 returned");
  await app.counts(".banner", 0);
});

test("money set aside for a job that another device finished can be taken back", async ({
  home,
  other,
  open,
}) => {
  const folder = other.path("shelf");
  const { id } = await home.json<{ id: string }>(
    "job",
    "new",
    "fix the gate at 12 Oak St tomorrow",
    "--price",
    "80",
  );
  await home.sync("init", folder);
  await other.sync("join", folder);
  await other.json("edit", id, "done=yes");
  await other.sync();
  await home.json("job", "fund", id);
  await home.sync();

  const app = await open("a [ [ [ [");
  await app.sees(".kind", "Money set aside");
  await app.counts(".review-bar button", 1);
  await app.inspect("job-done-and-funded");
  await app.click(".review-bar button");
  await app.sees(".review-bar", "Delete");
  expect(await home.listed("actions", "escrow")).toEqual(["REFUNDED"]);
});

test("a capture carries a file and its duration is filled in and changed", async ({ home, open }) => {
  await home.json("accept", await home.capture("dentist on 5 January 2099"), "--set", "1.duration=45 min");
  const app = await open();
  await app.first(".capture input[type=file]").setInputFiles(ICON);
  await app.sees(".capture-panel", "128x128@2x.png");
  await app.enter("dentist tomorrow 3pm");
  await app.sees(".source figcaption", "128x128@2x.png");
  await app.sees(".card", "45 minutes, as for “dentist” last time.");
  await app.press("Escape");
  await app.inspect("auto-filled");
  await app.click(".chip[aria-label^=Duration]");
  await app.sees("input:focus", "45 min");
  await app.enter("1 h 30 min");
  await app.sees("main", "Nothing is waiting");
  expect(await home.listed("actions", "duration")).toEqual([90, 45]);
});
