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
  /** A payer's place among those of the bill as it was stored, which decides who pays an odd cent. */
  place?: number;
}

export interface Row extends Record<Column, Cell> {
  name: string;
  /** Counted and not named. `name` is then what has been typed for them. */
  isUnnamed: boolean;
  /** The figure of its share under each way that is not the present one. */
  otherWays?: Partial<Record<Way, string>>;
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
  return parts.reduce((all, { name, figure }, place) => {
    const at = all.findIndex((row) => row.name.trim().toLowerCase() === name.toLowerCase());
    const cell = { isTicked: true, figure: formats.typedAmount(figure), ...(column === "paid" && { place }) };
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

/** Each way has its own figures, so that 60% never turns into 60 dollars, and going back loses nothing. */
export function withWay(grid: Grid, way: Way): Grid {
  const rows = grid.rows.map((row) => ({
    ...row,
    shares: { ...row.shares, figure: (row.shares.isTicked && row.otherWays?.[way]) || "" },
    otherWays: { ...row.otherWays, [grid.way]: row.shares.figure },
  }));
  return { ...grid, way, rows };
}

/** Whether the way's unit applies to it. */
export function takesUnit({ figure }: Cell): boolean {
  return figure.trim() === "" || BARE_NUMBER.test(figure.trim());
}

export function withoutShares(grid: Grid): Grid {
  return { ...grid, rows: grid.rows.map((row) => ({ ...row, shares: UNTICKED })) };
}

/** A figure that was typed with its own unit keeps it. */
function stated({ figure }: Cell, way: Way): string {
  const text = way === "equal" ? "" : figure.trim();
  return BARE_NUMBER.test(text) ? text + UNITS[way] : text;
}

/** Those that are ticked in a column, in the order that the engine is given them. */
export function tickedIn({ rows }: Grid, column: Column): Row[] {
  const placeOf = (row: Row) => row[column].place ?? rows.length;
  return rows.filter((row) => row[column].isTicked).toSorted((a, b) => placeOf(a) - placeOf(b));
}

export function partsOf(grid: Grid, column: Column): PartView[] {
  return tickedIn(grid, column).map((row) => ({
    name: row.name.trim() || OTHERS,
    figure: stated(row[column], column === "paid" ? "exact" : grid.way),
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
