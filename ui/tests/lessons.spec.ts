import { expect, test } from "./support/fixtures";

test("a lesson is announced and can be declined", async ({ home, open }) => {
  await home.capture("Starbucks latte 5.50");
  const app = await open("i");
  await app.sees(".card", "Starbucks");
  await app.press("Enter");
  await app.counts("[data-field=amount] input:focus", 1);
  await app.press("Tab Tab Tab");
  await app.enter("Treats");
  await app.sees(".learned", "“starbucks” is in the category Treats");
  await app.resize(900, 600);
  await app.inspect("learned");
  await app.click(".learned + button");
  await app.sees(".status-bar", "Your correction stays");
  expect(await home.json("lessons")).toEqual([]);
  expect(await home.listed("transactions", "category")).toEqual(["Treats"]);
});
