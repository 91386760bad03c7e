import { expect, test } from "vitest";

import { withoutCurrency } from "./currency";

test.each([
  ["600 EUR", "600"],
  ["€1.200,50", "1.200,50"],
  ["-€30", "-30"],
  ["$.50", ".50"],
  ["Rs. 500", "500"],
  ["$1.5k", "1.5k"],
  ["5 kr", "5"],
  ["ten euros", "ten euros"],
  ["", ""],
])("“%s” without its currency is “%s”", (typed, figure) => {
  expect(withoutCurrency(typed)).toBe(figure);
});
