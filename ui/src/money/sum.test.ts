import { expect, test } from "vitest";

import { sumOf } from "./sum";

test("a sum is exact, and keeps its currency's places", () => {
  expect(sumOf(["0.01", "0.02"])).toBe("0.03");
  expect(sumOf(["9999999999999.99", "0.02"])).toBe("10000000000000.01");
  expect(sumOf(["1200", "34"])).toBe("1234");
});
