import { expect, test } from "vitest";

import { filterOf } from "./filter";

test.each([
  ["This month", "2024-03-01", "2024-03-31"],
  ["Last month", "2024-02-01", "2024-02-29"],
  ["Last 12 months", "2023-04-01", "2024-03-31"],
  ["This year", "2024-01-01", "2024-12-31"],
  ["Last year", "2023-01-01", "2023-12-31"],
] as const)("%s runs from %s to %s", (period, from, to) => {
  expect(filterOf({ period }, "2024-03-31")).toEqual({ from, to });
});
