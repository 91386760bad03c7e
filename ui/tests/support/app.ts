import type { Page } from "@playwright/test";

import { Engine } from "./engine";
import type { Home } from "./home";
import { loadPage } from "./shell";
import { Viewer } from "./viewer";

export const IN_A_SHEET = ".sheet input:focus";

/** What a person can do with the page: press keys, point, and look. */
export class App extends Viewer {
  readonly engine: Engine;
  /** What the system's file dialog answers. Null cancels it. */
  fileToChoose: string | null = null;
  private zoom = 1;

  constructor(page: Page, home: Home) {
    super(page);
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
