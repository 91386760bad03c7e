import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { type Page, expect } from "@playwright/test";
import type axe from "axe-core";

import { Engine } from "./engine";
import { ROOT, SCRATCH } from "./environment";
import type { Home } from "./home";
import { loadPage } from "./shell";

export const IN_A_SHEET = ".sheet input:focus";

const AXE = readFileSync(join(ROOT, "ui/node_modules/axe-core/axe.min.js"), "utf8");
const SCREENS = join(SCRATCH, "screens");

/** What a person can do with the page: press keys, point, and look. */
export class App {
  readonly engine: Engine;
  /** What the system's file dialog answers. Null cancels it. */
  fileToChoose: string | null = null;
  private zoom = 1;

  constructor(
    readonly page: Page,
    home: Home,
  ) {
    this.engine = new Engine(home);
  }

  async load() {
    await loadPage(this.page, this.engine, {
      watch_drags: () => null,
      desktop: () => ({ shortcut_problem: null, starts_at_login: false }),
      "plugin:dialog|open": () => this.fileToChoose,
      "plugin:webview|set_webview_zoom": ({ value }) => this.zoomTo(value as number),
    });
    await this.page.locator("main").waitFor();
  }

  async close() {
    await this.page.close();
    await this.engine.close();
  }

  /** Presses keys, separated by spaces: `Escape g m`, `Control+Enter`. Each waits for the page to catch up. */
  async press(keys: string) {
    for (const key of keys.split(" ")) {
      await this.settle();
      await this.page.keyboard.press(key);
    }
  }

  /** Types without waiting between the letters. */
  async write(text: string) {
    await this.settle();
    await this.page.keyboard.type(text);
  }

  async enter(text: string) {
    await this.write(text);
    await this.page.keyboard.press("Enter");
  }

  /** Opens a sheet with `key`, and answers it. */
  async answer(key: string, words: string) {
    await this.press(key);
    await this.counts(IN_A_SHEET, 1);
    await this.enter(words);
    await this.counts(".sheet", 0);
  }

  click(selector: string) {
    return this.first(selector).click();
  }

  first(selector: string) {
    return this.page.locator(selector).first();
  }

  resize(width: number, height: number) {
    return this.page.setViewportSize({ width, height });
  }

  /** The text of every element that matches, or the value of each that is a field. */
  text(selector: string): Promise<string> {
    return this.page.evaluate((css) => {
      const shown = (element: HTMLInputElement) =>
        element.matches("input, textarea, select") ? element.value : element.innerText;
      const all = [...document.querySelectorAll<HTMLInputElement>(css)];
      return all.map(shown).join(" | ").replace(/\s+/g, " ").trim();
    }, selector);
  }

  /** Waits until `words` are among the text of what matches. */
  sees(selector: string, words: string) {
    const polling = { message: `the text of ${selector}`, intervals: [25, 50, 100] };
    return expect.poll(() => this.text(selector), polling).toContain(words);
  }

  counts(selector: string, count: number) {
    return expect(this.page.locator(selector)).toHaveCount(count);
  }

  /** Fails on any accessibility violation or overflow, and saves a picture in `target/tmp/screens`. */
  async inspect(name: string, waivedRules: string[] = []) {
    if (!(await this.page.evaluate(() => "axe" in window))) await this.page.evaluate(AXE);
    await this.photograph(name);
    const violations = await this.page.evaluate(async (waived) => {
      const checker = (window as unknown as { axe: typeof axe }).axe;
      const rules = Object.fromEntries(waived.map((id) => [id, { enabled: false }]));
      const found = await checker.run({
        rules,
        preload: false,
        selectors: false,
        resultTypes: ["violations"],
      });
      return found.violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`),
      );
    }, waivedRules);
    expect(violations, `violations on the screen ${name}`).toEqual([]);
    const overflow = await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    expect(overflow, `overflow of the screen ${name}`).toBeLessThanOrEqual(0);
  }

  /** Asks Chromium directly, which takes half the work of `page.screenshot`. */
  private async photograph(name: string) {
    await this.page.evaluate(async () => void (await document.fonts.ready));
    const session = await this.page.context().newCDPSession(this.page);
    const { data } = await session.send("Page.captureScreenshot", { optimizeForSpeed: true });
    await session.detach();
    mkdirSync(SCREENS, { recursive: true });
    writeFileSync(join(SCREENS, `${name}.png`), data, "base64");
  }

  private settle() {
    return this.page.evaluate(() => window.settled());
  }

  /** To the page's layout, zooming in is a smaller window. */
  private async zoomTo(factor: number) {
    const size = this.page.viewportSize();
    const scale = this.zoom / factor;
    this.zoom = factor;
    if (size) await this.resize(Math.round(size.width * scale), Math.round(size.height * scale));
  }
}
