import { expect, test } from "vitest";

import { formatsFor } from "../format/locale";
import { changes, toValues } from "./fields";

const start = toValues(
  {
    kind: "transaction",
    title: "gas",
    direction: "out",
    amount: "42.10",
    currency: "EUR",
    date: "2026-03-10",
    confidence: 90,
  },
  formatsFor("en-US"),
  "USD",
);

test("a form sends only what was changed", () => {
  expect(changes(start, start)).toEqual([]);
  expect(changes({ ...start, amount: "45" }, start)).toEqual([{ field: "amount", value: "45" }]);
});

test("a new kind sends its direction, and drops the fields that it lacks", () => {
  expect(changes({ ...start, kind: "repayment", category: "Car" }, start)).toEqual([
    { field: "kind", value: "repayment" },
    { field: "direction", value: "out" },
  ]);
});
