// A bill's payers and shares as rows of people. The engine does all the arithmetic.

import type { ItemView, PartView, Typed } from "../api/generated";
import type { Formats } from "../format/locale";
import { OTHERS, OWNER } from "../format/parties";

export const WAYS = [
  ["equal", "Equal"],
  ["percent", "Percent"],
  ["weights", "Weights"],
  ["exact", "Amounts"],
] as const;
export type Way = (typeof WAYS)[number][0];
export const UNITS: Record<Way, string> = { equal: "", percent: "%", weights: "x", exact: "" };

export type Column = "paid" | "shares";

/** Ticked with no figure, it takes an equal part of what the others leave. */
export interface Cell {
  isTicked: boolean;
  figure: string;
}

export interface Row extends Record<Column, Cell> {
  name: string;
  /** Counted and not named. `name` is then what has been typed for them. */
  isUnnamed: boolean;
}

export interface Grid {
  way: Way;
  /** Rows are never removed or moved, so a row is known by its place. */
  rows: Row[];
  /** What is in the box for names, and not yet in the rows. */
  names: string;
}

const UNTICKED: Cell = { isTicked: false, figure: "" };
const BARE_NUMBER = /^[\d.,]+$/;

function blankRow(name: string): Row {
  const isUnnamed = name === OTHERS;
  return { name: isUnnamed ? "" : name, isUnnamed, paid: UNTICKED, shares: UNTICKED };
}

/** The item's own split, or else an equal one with its people. */
export function gridOf(item: ItemView, formats: Formats): Grid {
  const { people = [] } = item;
  const equally = (names: string[]) => names.map((name) => ({ name, figure: "" }));
  const payers = item.direction === "i_owe" && people.length === 1 ? people : [OWNER];
  const shares = item.shared_as ?? equally([OWNER, ...people]);
  // The order decides who gets an odd cent, so the owner's row goes first only when it has no place.
  const own = shares.some(({ name }) => name === OWNER) ? [] : [blankRow(OWNER)];
  const grid = withShares({ way: "equal", rows: own, names: "" }, shares, formats);
  return { ...grid, rows: ticked(grid.rows, "paid", item.paid_as ?? equally(payers), formats) };
}

function ticked(rows: Row[], column: Column, parts: PartView[], formats: Formats): Row[] {
  return parts.reduce((all, { name, figure }) => {
    const at = all.findIndex((row) => row.name.trim().toLowerCase() === name.toLowerCase());
    const cell = { isTicked: true, figure: formats.typedAmount(figure) };
    const row = { ...(all[at] ?? blankRow(name)), [column]: cell };
    return at < 0 ? [...all, row] : all.with(at, row);
  }, rows);
}

/** Gives each of `parts` its share, in the way that their figures suggest. */
export function withShares(grid: Grid, parts: PartView[], formats: Formats): Grid {
  const refigured = (rows: Row[], figureOf: (cell: Cell) => string) =>
    rows.map((row) => ({ ...row, shares: { ...row.shares, figure: figureOf(row.shares) } }));
  const withUnits = refigured(grid.rows, (cell) => (cell.isTicked ? stated(cell, grid.way) : ""));
  const rows = ticked(withUnits, "shares", parts, formats);
  const figures = rows.map(({ shares }) => shares.figure).filter(Boolean);
  if (figures.length === 0) return { ...grid, rows };
  const way =
    (["percent", "weights"] as const).find((own) => figures.every((figure) => figure.endsWith(UNITS[own]))) ??
    "exact";
  const bare = ({ figure }: Cell) => figure.slice(0, figure.length - UNITS[way].length);
  return { ...grid, way, rows: refigured(rows, bare) };
}

export function withoutShares(grid: Grid): Grid {
  return { ...grid, rows: grid.rows.map((row) => ({ ...row, shares: UNTICKED })) };
}

/** A figure that was typed with its own unit keeps it. */
function stated({ figure }: Cell, way: Way): string {
  const text = way === "equal" ? "" : figure.trim();
  return BARE_NUMBER.test(text) ? text + UNITS[way] : text;
}

export function partsOf({ rows, way }: Grid, column: Column): PartView[] {
  return rows
    .filter((row) => row[column].isTicked)
    .map((row) => ({
      name: row.name.trim() || OTHERS,
      figure: stated(row[column], column === "paid" ? "exact" : way),
    }));
}

export function splitValues(grid: Grid): Record<Column, string> {
  return { paid: JSON.stringify(partsOf(grid, "paid")), shares: JSON.stringify(partsOf(grid, "shares")) };
}

export function splitFields(grid: Grid): Typed[] {
  const { paid, shares } = splitValues(grid);
  return [
    { field: "paid", value: paid },
    { field: "shares", value: shares },
  ];
}
