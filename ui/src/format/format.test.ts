import { expect, test } from "vitest";

import { groupBy } from "./groupBy";
import { formatsFor } from "./locale";
import { cut, shift } from "./spans";
import { capitalised, wellFormed } from "./words";

const tuesday = () => new Date("2026-03-10T09:00");

test("text is cut at byte offsets and loses nothing", () => {
  const text = "\ufeffcafé 👩‍👩‍👧 12";
  const pieces = cut(text, [
    { start: 28, end: 30 },
    { start: 7, end: 99 },
  ]);
  expect(pieces.map((piece) => piece.text)).toEqual(["\ufeffcafé 👩‍👩‍👧 ", "12"]);
});

test.each([
  ["é dentist fri", [{ start: 11, end: 14 }]],
  ["dentist fri 3pm", [{ start: 8, end: 11 }]],
  ["dentist fr", []],
])("a highlight follows its words into %s", (after, spans) => {
  const moved = shift([{ start: 8, end: 11 }], "dentist fri", after, (span) => span);
  expect(moved.map(([, span]) => span)).toEqual(spans);
});

test("dates and money follow the locale, exactly", () => {
  const [british, german] = [formatsFor("en-GB", tuesday), formatsFor("de-DE", tuesday)];
  expect([british.day("2026-03-11"), british.when("2026-03-13", "15:00")]).toEqual([
    "Tomorrow",
    "Fri 13 Mar, 15:00",
  ]);
  expect(british.money("9999999999999.99", "GBP")).toBe("£9,999,999,999,999.99");
  expect(german.money("1234.50", "EUR")).toBe("1.234,50\u00a0€");
  expect(german.typedAmount("1234.50")).toBe("1234,50");
});

test("a title gains a capital unless its first word has a spelling of its own", () => {
  const titles = ["émile called", "iPhone case", "example.org/a"];
  expect(titles.map(capitalised)).toEqual(["Émile called", "iPhone case", "example.org/a"]);
});

test("half a character is replaced and a whole one is kept", () => {
  expect(wellFormed("\ude00a😀\ud83d")).toBe("\ufffda😀\ufffd");
});

test("groups and their items keep their order", () => {
  expect([...groupBy(["bb", "a", "cc"], (word) => word.length)]).toEqual([
    [2, ["bb", "cc"]],
    [1, ["a"]],
  ]);
});
