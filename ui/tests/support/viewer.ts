import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { type Page, expect } from "@playwright/test";
import type axe from "axe-core";

import { ROOT, SCRATCH } from "./environment";

const AXE = readFileSync(join(ROOT, "ui/node_modules/axe-core/axe.min.js"), "utf8");
const SCREENS = join(SCRATCH, "screens");

/** Pointing at a page, and looking at it. */
export class Viewer {
  constructor(readonly page: Page) {}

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
  private async picture(): Promise<Buffer> {
    const session = await this.page.context().newCDPSession(this.page);
    const { data } = await session.send("Page.captureScreenshot", { optimizeForSpeed: true });
    await session.detach();
    return Buffer.from(data, "base64");
  }

  private async photograph(name: string) {
    await this.page.evaluate(async () => void (await document.fonts.ready));
    mkdirSync(SCREENS, { recursive: true });
    writeFileSync(join(SCREENS, `${name}.png`), await this.picture());
  }
}
