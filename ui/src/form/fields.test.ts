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

test("times beside a zone are that zone's, and stay as shown when it is cleared", () => {
  const there = { place: "Tokyo", date: "2026-03-14", time: "08:00" };
  const call = { kind: "action", title: "call", date: "2026-03-13", time: "18:00", confidence: 90 } as const;
  const zoned = toValues({ ...call, zone: "Asia/Tokyo", in_zone: there }, formatsFor("en-US"), "USD");
  const sent = (typed: object) =>
    changes({ ...zoned, ...typed }, zoned).map(({ field, value }) => `${field}=${value}`);
  expect(sent({ title: "ring" })).toEqual(["title=ring"]);
  expect(sent({ time: "9am" })).toEqual(["time=9am", "zone=Asia/Tokyo"]);
  expect(sent({ zone: "" })).toEqual(["date=Mar 14, 2026", "time=8:00 AM", "zone="]);
  expect(sent({ time: "" })).toEqual(["date=Mar 14, 2026", "time=", "zone="]);
});
