// The widths of the list, the open row and the dock.

import type { App } from "./support/app";
import { expect, test } from "./support/fixtures";

const LIST_EDGE = "[aria-label='Width of the list']";
const DOCK_EDGE = "[aria-label='Width of the dock']";

async function boxOf(app: App, selector: string) {
  const box = await app.first(selector).boundingBox();
  if (!box) throw new Error(`${selector} is not drawn`);
  return box;
}

const widthOf = async (app: App, selector: string) => (await boxOf(app, selector)).width;
const hasWidth = (app: App, selector: string, width: number) =>
  expect.poll(() => widthOf(app, selector)).toBe(width);

async function drag(app: App, selector: string, by: number) {
  const { x, y } = await boxOf(app, selector);
  await app.page.mouse.move(x + 3, y + 200);
  await app.page.mouse.down();
  await app.page.mouse.move(x + 3 + by, y + 220, { steps: 3 });
  await app.page.mouse.up();
}

test("a list shows sixteen rows in the window as it first opens", async ({ home, open }) => {
  await home.captureLines(Array.from({ length: 30 }, (_, line) => `lunch ${line + 101}`));
  await home.json("accept", "--ready");
  const app = await open();
  await app.press("Escape g m ]");
  await expect(app.page.locator(".row").nth(15)).toBeInViewport({ ratio: 1 });
  expect(await widthOf(app, ".list-pane")).toBeGreaterThan(500);
});

test("an empty dock folds away and moves neither the list nor the buttons", async ({ home, open }) => {
  await home.record("Ana owes me 5", "call Ana today", "buy milk");
  const app = await open("a");
  await app.sees(".dock.beside", "Owes you $5.00");
  const still = () => Promise.all([boxOf(app, ".list-pane"), boxOf(app, ".review-bar .primary")]);
  const [before, paneWidth] = [await still(), await widthOf(app, ".review-scroll")];
  await app.press("j");
  await app.sees(".record h2", "Buy milk");
  await app.counts(".dock", 0);
  expect(await still()).toEqual(before);
  expect(await widthOf(app, ".review-scroll")).toBeGreaterThan(paneWidth + 200);
  await app.inspect("folded-dock");
});

test("the dock wraps a line that is too long for it", async ({ home, open }) => {
  await home.record("Ana owes me 5", "send Ana the photos from the wedding tomorrow");
  await home.capture("call Ana");
  const app = await open("i");
  await app.sees(".dock.beside", "Send Ana the photos from the wedding");
  const cut = await app.page
    .locator(".dock .clipped")
    .evaluateAll((lines) =>
      lines
        .filter((line) => line.scrollWidth > line.clientWidth || line.scrollHeight > line.clientHeight)
        .map((line) => line.textContent),
    );
  expect(cut).toEqual([]);
});

test("panes are dragged and keep their widths over a restart", async ({ home, open }) => {
  await home.record("Ana owes me 5", "call Ana today");
  let app = await open("a");
  await app.counts(DOCK_EDGE, 1);
  const [list, dock] = [await widthOf(app, ".list-pane"), await widthOf(app, ".dock-frame")];
  await drag(app, LIST_EDGE, -200);
  await drag(app, DOCK_EDGE, -60);
  await app.inspect("resized");
  await app.close();

  app = await open("p");
  await hasWidth(app, ".list-pane", list - 200);
  await app.press("g a");
  await hasWidth(app, ".dock-frame", dock + 60);
  await app.first(LIST_EDGE).dblclick();
  await hasWidth(app, ".list-pane", list);
});

test("panes are resized by keys within limits", async ({ home, open }) => {
  await home.record("Ana owes me 5", "call Ana today");
  const app = await open("a");
  await app.counts(DOCK_EDGE, 1);
  const [list, dock] = [await widthOf(app, ".list-pane"), await widthOf(app, ".dock-frame")];
  await app.press("< < < > {");
  await hasWidth(app, ".list-pane", list - 48);
  await hasWidth(app, ".dock-frame", dock + 24);

  await app.first(".row-list").focus();
  await app.press("Tab ArrowRight");
  await hasWidth(app, ".list-pane", list - 24);
  await app.press("Home ArrowLeft");
  await hasWidth(app, ".list-pane", 240);
  await app.press("End");
  await hasWidth(app, ".record", 420);
  await app.sees(".dock.inline", "Owes you $5.00");
  await app.inspect("widest-list");

  // A small window squeezes the list, and does not forget its width.
  const widest = await widthOf(app, ".list-pane");
  await app.resize(720, 760);
  await hasWidth(app, ".record", 420);
  await app.resize(1440, 860);
  await hasWidth(app, ".list-pane", widest);
  await app.press("Enter");
  await hasWidth(app, ".list-pane", list);
  await app.counts(".form", 0);
});
