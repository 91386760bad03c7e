import { expect, test } from "vitest";

import { inLanes, lastDay, lasting, lengthOf, onDay, startingAt } from "./entries";

test("what is moved keeps its length, also over midnight", () => {
  const gig = { date: "2026-03-10", time: "20:00", end_time: "22:30" };
  const late = startingAt(gig, "2026-03-31", 23 * 60);
  expect(late).toEqual({ date: "2026-03-31", time: "23:00", end_date: "2026-04-01", end_time: "01:30" });
  expect(lengthOf(late)).toBe(150);
  expect(startingAt(gig, "2026-03-10", -15)).toMatchObject({ date: "2026-03-09", time: "23:45" });
  expect(onDay({ date: "2026-03-10", end_date: "2026-03-12" }, "2026-02-27").end_date).toBe("2026-03-01");
});

test("an end at midnight is on the day before", () => {
  expect(lastDay(lasting({ date: "2026-03-10", time: "23:00" }, 60))).toBe("2026-03-10");
});

test("only what overlaps shares the width", () => {
  const placed = inLanes([
    { from: 0, to: 60 },
    { from: 30, to: 90 },
    { from: 60, to: 70 },
    { from: 90, to: 120 },
  ]);
  expect(placed.map(({ lane, lanes }) => `${lane}/${lanes}`)).toEqual(["0/2", "1/2", "0/2", "0/1"]);
});
