// Models, against a server on loopback.

import { expect, test } from "./support/fixtures";
import { type Home } from "./support/home";
import {
  DONE,
  PROTOCOLS,
  type Protocol,
  type Provider,
  type Reply,
  begins,
  calls,
  reads,
  says,
} from "./support/provider";

const WORDS = "paid 18 for the taxi and Ana owes me 12 for lunch";

const TAXI = {
  kind: "transaction",
  quote: "paid 18 for the taxi",
  title: "taxi",
  direction: "out",
  amount: "18",
};

function lunch(direction: string) {
  const quote = "Ana owes me 12 for lunch";
  return { kind: "obligation", quote, title: "lunch", direction, amount: "12", people: ["Ana"] };
}

function chooseModel(home: Home, protocol: Protocol, server: Provider) {
  return home.json(
    "profile",
    "set",
    "triage",
    "--provider",
    protocol,
    "--url",
    server.url,
    "--model",
    "small",
  );
}

test("a model is chosen in settings from the server's own list and tested", async ({ server, open }) => {
  server.will({ status: 200, body: { data: [{ id: "small" }] } }, says({ ok: true }));
  const app = await open();
  await app.press("Escape g s ]");
  await app.sees("main", "Nothing leaves this machine");
  await app.click("main .primary");
  await app.sees(".sheet select", "Ollama");
  await app.press("Tab");
  await app.write("http://models.example/v1");
  await app.sees(".sheet .doubt", "not encrypted");
  await app.inspect("choosing-a-model");
  await app.press("Control+a");
  await app.write(server.url);
  await app.press("Tab Tab Tab Enter");
  await app.sees(".sheet [list]", "small");
  await app.press("Tab Tab Enter");
  await app.sees(".sheet", "It works");
  await app.press("Tab Enter");
  await app.sees("main", "When QiLife is unsure");
  await app.inspect("models");

  await app.press("c Control+p");
  await app.enter("Jo 40");
  await app.press("Escape g i");
  await app.sees(".source", "Private");
  expect(server.requests).toBe(2);
});

for (const protocol of PROTOCOLS) {
  test(`a reading streams in beside the built in one and the owner picks (${protocol})`, async ({
    home,
    server,
    open,
  }) => {
    const rest = { say: `, ${JSON.stringify(lunch("i_owe"))}]}` };
    server.will([server.hold(), ...calls("find_people")]);
    server.will([server.hold(), begins(TAXI), server.hold(), rest, DONE]);
    await chooseModel(home, protocol, server);
    await home.capture(WORDS);
    const app = await open();
    await app.resize(1440, 860);
    await app.sees(".source", "Read with the model");
    await app.press("m");
    await app.sees(".run", "Reading your words");
    server.goOn();
    await app.sees(".run", "Looking up people");
    await app.press("c");
    server.goOn();
    await app.sees(".rival .card", "Taxi · $18.00");
    await app.inspect("streaming");
    server.goOn();
    await app.sees(".rival .differs", "Differs: which way");
    await app.sees(".rival .doubt", "going another way");
    expect(await app.page.evaluate(() => document.activeElement?.tagName)).toBe("TEXTAREA");
    await app.press("Escape");
    await app.inspect("two-readings");
    expect(await home.listed("obligations", "amount")).toEqual([]);

    await app.click(".run footer .link");
    await app.sees(".sent", WORDS);
    await app.inspect("sent");
    await app.press("Escape");
    await app.counts(".sheet", 0);
    await app.click(".rival .card .link");
    await app.sees("[role=status]", "model");
    await app.press("a");
    await app.sees("[role=status]", "Accepted");
    expect(await home.listed("obligations", "direction")).toEqual(["owed_to_me"]);
    await app.press("g o");
    await app.counts(".recharts-bar", 2);
    await app.inspect("insights");
  });
}

test("after one card is accepted the model's other card can still be used", async ({
  home,
  server,
  open,
}) => {
  server.will({ status: 400, body: { error: "small does not support tools" } });
  server.will(reads(TAXI, lunch("i_owe")));
  await chooseModel(home, "openai", server);
  const id = await home.capture(WORDS);
  await home.json("reread", id);
  const app = await open();
  await app.resize(1440, 860);
  await app.sees(".run", "refused tools");
  await app.click(".suggestions:not(.rival) .card [aria-label^=Accept]");
  await app.counts(".rival .card", 1);
  await app.inspect("one-card-accepted");
  await app.click(".rival .card .link");
  await app.sees("[role=status]", "model");

  await app.press("g s ]");
  await app.click(".profile ~ p .link");
  await app.counts(".sheet", 1);
  await app.enter("QA");
  await app.sees("[role=alert]", "already a profile called “qa”");
  await app.inspect("profile-name-taken");
});

for (const protocol of PROTOCOLS) {
  test(`every failure is recovered from by keyboard alone with long words in a narrow window (${protocol})`, async ({
    home,
    server,
    open,
  }) => {
    await server.stop();
    await chooseModel(home, protocol, server);
    const id = await home.capture(`${WORDS} ${"Donaudampfschifffahrt".repeat(12)}`);
    await home.json("reread", id);
    const app = await open();
    await app.resize(720, 760);
    const shows = async (state: string, words: string) => {
      await app.sees(`.run[data-state=${state}]`, words);
      await app.first(".run").evaluate((run) => run.scrollIntoView());
      await app.inspect(`run-${state}`);
      const overflow = await app.first(".review-scroll").evaluate((all) => all.scrollWidth - all.clientWidth);
      expect(overflow).toBeLessThanOrEqual(0);
    };
    await shows("offline", "will be read when it is back");
    await app.press("Shift+M");
    await shows("idle", "Your words are as you left them");
    await server.start();
    const failures: [Reply[], string, string][] = [
      [[{ status: 401, body: {} }], "needs_input", "wants a key"],
      // Prose is asked for again, with the schema.
      [[says("Certainly"), says("Certainly")], "provider_error", "Your words are safe"],
      [[[begins(TAXI)]], "partial", "It read 1 item, and not the rest"],
      [[{ status: 429, body: {}, headers: { "retry-after": "600" } }], "rate_limited", "Next try"],
    ];
    for (const [replies, state, words] of failures) {
      server.will(...replies);
      await app.press("m");
      await shows(state, words);
    }
    server.will(reads(TAXI, lunch("owed_to_me")), [
      { end: { openai: "content_filter", anthropic: "refusal" } },
    ]);
    await app.press("Shift+M");
    await app.sees(".run", "Cancelled");
    await app.press("m");
    await shows("review_required", "Nothing is written until you accept");
    await app.press("q");
    await shows("safety_blocked", "declined");
    await app.press("u");
    await app.sees("[role=status]", "model");
    await app.press("a");
    await app.sees("[role=status]", "Accepted");
    expect(await home.listed("transactions", "category")).toEqual(["Transport"]);
    expect(server.requests).toBe(7);
  });
}

test("an action is broken into steps and a free question is answered with its records", async ({
  home,
  server,
  open,
}) => {
  await chooseModel(home, "openai", server);
  await home.record("plan the house move");
  server.will(says({ remark: "", next_action: "", steps: ["Book a van", "Pack the kitchen"] }));
  const app = await open("a");
  await app.sees(".record", "Break into steps");
  await app.press("m");
  await app.sees(".run", "Review it");
  await app.inspect("steps-suggested");
  await app.press("v");
  await app.sees(".suggested", "Pack the kitchen");
  await app.inspect("steps-draft");
  await app.press("a");
  await app.sees("[role=status]", "Accepted");

  const answer = { answer: "The move has two steps left.", records: await home.listed("actions", "id") };
  server.will(calls("open_actions"), says(answer));
  await app.press("/");
  await app.counts(".picker", 1);
  await app.write("is anything worrying?");
  await app.sees("[role=option]", "Ask the model");
  await app.press("Enter");
  await app.sees(".sheet", "The move has two steps left. Plan the house move");
  await app.inspect("answer");
});
