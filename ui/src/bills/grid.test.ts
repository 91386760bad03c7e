import { expect, test } from "vitest";

import type { PartView } from "../api/generated";
import { formatsFor } from "../format/locale";
import { type Column, type Grid, gridOf, partsOf } from "./grid";
import { withNames } from "./names";

const formats = formatsFor("de-DE");
const parts = (...all: string[]): PartView[] =>
  all.map((part) => ({ name: part.split(" ")[0] ?? "", figure: part.split(" ")[1] ?? "" }));
const billOf = (shares: PartView[], paid = parts("me")) =>
  gridOf({ kind: "bill", title: "", confidence: 100, shared_as: shares, paid_as: paid }, formats);
const sent = (grid: Grid, column: Column = "shares") =>
  partsOf(grid, column).map(({ name, figure }) => `${name} ${figure}`.trim());

test.each([
  ["equal", ["Ana", "me"], ["Ana", "me"]],
  ["percent", ["me 62.5%", "Ana"], ["me 62,5%", "Ana"]],
  ["weights", ["me 2x", "Ana 1x"], ["me 2x", "Ana 1x"]],
  ["exact", ["me +12.00", "Ana 40%", "Ben 5.00"], ["me +12,00", "Ana 40%", "Ben 5,00"]],
])("a split by %s goes back as it was stated, in the owner's figures", (way, stated, expected) => {
  const grid = billOf(parts(...stated));
  expect([grid.way, sent(grid)]).toEqual([way, expected]);
});

test("each unnamed person has a row, apart from an unnamed payer", () => {
  const grid = billOf(parts("others", "others"), parts("others"));
  expect([grid.rows.length, sent(grid), sent(grid, "paid")]).toEqual([4, ["others", "others"], ["others"]]);
});

test("typed names add to the split, unless they have the owner or leave someone out", () => {
  const grid = billOf(parts("me 60%", "Ana"));
  expect(sent(withNames(grid, "Kim", parts("Kim"), formats))).toEqual(["me 60%", "Ana", "Kim"]);
  expect(sent(withNames(grid, "me and Kim", parts("me", "Kim"), formats))).toEqual(["me", "Kim"]);
  expect(sent(withNames(grid, "everyone except me", parts("Ana"), formats))).toEqual(["Ana"]);
});
