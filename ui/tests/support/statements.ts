// A household's two accounts, as its banks would export them.

import { month } from "./accounts";
import { ZONE } from "./environment";
import type { Home } from "./home";

/** The day of the month, the bank's words, cents, and how many more cents in each earlier month. */
type Line = [day: number, words: string, cents: number, drift?: number];

interface Account {
  name: string;
  opening: number;
  lines: Line[];
}

/** How many months before this one the accounts were opened. */
const AGE = 11;

export const CURRENT: Account = {
  name: "Checking",
  opening: 184_062,
  lines: [
    [1, "NORTHFIELD LABS PAYROLL", 268_000],
    [1, "MAPLE COURT RENT", -135_000],
    [2, "HILLTOP GROCERY #214", -6418, -731],
    [4, "CITY TRANSIT", -4500],
    [6, "PRAIRIE FUEL 0088", -4160, -412],
    [9, "LAKESIDE ELECTRIC", -8734, 655],
    [12, "HILLTOP GROCERY #214", -9207, 1140],
    [15, "PAYMENT TO VISA CARD", -38_000],
    [19, "CORNER PHARMACY", -1299, -385],
    [22, "HILLTOP GROCERY #214", -7842, -964],
    [27, "PRAIRIE FUEL 0088", -3871, 203],
  ],
};

export const CARD: Account = {
  name: "Visa",
  opening: -41_230,
  lines: [
    [3, "NETFLIX.COM", -1549],
    [5, "SQ *CAFE WREN", -1135, -140],
    [8, "RIVERSIDE CINEMA", -2300],
    [11, "TST* OLIVE TREE RESTAURANT", -8640, 1275],
    [16, "PAYMENT THANK YOU", 38_000],
    [18, "AMAZON MKTPLACE", -11_299, -2310],
    [21, "SQ *CAFE WREN", -870, -95],
    [24, "HILLTOP GROCERY #214", -4755, -820],
    [26, "GOLDEN WOK RESTAURANT", -5210, 630],
  ],
};

const decimal = (cents: number) => (cents / 100).toFixed(2);

/** The file for the months `first` to `last`, counted from this one, with a running balance. It ends today. */
function statement({ opening, lines }: Account, first: number, last: number): string {
  const today = new Date().toLocaleDateString("sv", { timeZone: ZONE });
  const rows = ["Date,Description,Amount,Balance"];
  let balance = opening;
  for (let count = -AGE; count <= last; count++) {
    for (const [day, words, cents, drift = 0] of lines) {
      const amount = cents + drift * ((-count * 3) % 5);
      const date = month(count).slice(0, 8) + String(day).padStart(2, "0");
      balance += amount;
      if (count >= first && date <= today) rows.push([date, words, decimal(amount), decimal(balance)].join());
    }
  }
  return `${rows.join("\n")}\n`;
}

/** Puts that file in the inbox, and returns the import's id. */
export async function importStatement(home: Home, account: Account, first: number, last: number) {
  const file = home.writeFile(`${account.name.toLowerCase()}.csv`, statement(account, first, last));
  return (await home.json<{ id: string }>("import", file, "--account", account.name)).id;
}
