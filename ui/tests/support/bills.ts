import type { App } from "./app";
import type { Home } from "./home";

export const NAMES = ".names-box input";

/** A cell of the grid, by the start of its label: `Paid`, `Amount paid`, `Has a share` or `Share`. */
export function cell(app: App, column: string, who: string) {
  return app.page.getByLabel(`${column}: ${who}`, { exact: true });
}

/** Types in the box for names, and waits for its words to become rows. */
export async function addNames(app: App, names: string) {
  await app.first(NAMES).focus();
  await app.enter(names);
  await app.counts(`${NAMES}[value=""]`, 1);
}

/** Opens "Add by hand" in Money, as a bill. */
export async function newBill(app: App, title: string, total: string) {
  await app.press("n");
  await app.first(".sheet select").selectOption("Bill to split");
  await app.page.getByRole("textbox", { name: "Title" }).fill(title);
  await app.page.getByLabel("Total").fill(total);
}

export function goDark(app: App) {
  return app.page.evaluate(() => (document.documentElement.dataset.theme = "dark"));
}

/** Five people, two currencies and three payers. */
export async function goToLisbon(home: Home) {
  for (const [title, amount, paid, shares] of [
    ["flights", "500", "me", "me, Ana, Ben, Chloe and Dev"],
    ["apartment", "€600", "Ana", "me 2x, everyone"],
    ["dinner", "€150", "Ben 100, me", "everyone except Dev"],
  ]) {
    await home.json(
      "add",
      "bill",
      `title=${title}`,
      `amount=${amount}`,
      `paid=${paid}`,
      `shares=${shares}`,
      "thread=Lisbon",
    );
  }
}
