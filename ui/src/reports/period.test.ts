import { expect, test } from "vitest";

import { beside, monthOf, yearOf } from "./period";

test("a month ends on its own last day", () => {
  expect(monthOf("2028-02-10")).toEqual({ from: "2028-02-01", to: "2028-02-29" });
});

test("only this year ends today", () => {
  expect(yearOf("2026-01-01", "2026-05-04").to).toBe("2026-05-04");
  expect(yearOf("2025-05-04", "2026-05-04").to).toBe("2025-12-31");
});

test("whole months step by months, and other periods by days", () => {
  const quarter = { from: "2026-01-01", to: "2026-03-31" };
  expect(beside(quarter, 1)).toEqual({ from: "2026-04-01", to: "2026-06-30" });
  expect(beside(quarter, -1)).toEqual({ from: "2025-10-01", to: "2025-12-31" });
  expect(beside({ from: "2026-03-02", to: "2026-03-08" }, -1)).toEqual({
    from: "2026-02-23",
    to: "2026-03-01",
  });
});
