// Chromium with a phone's screen and touch, and a profile that outlasts a restart.

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { type BrowserContext, type Locator, type Page, chromium, expect } from "@playwright/test";

import { LOCALE, ROOT, WAIT_MS, ZONE, findChromium } from "./environment";
import { type Home, PASSPHRASE } from "./home";
import { Viewer } from "./viewer";

export const PHONE_PAGE = join(ROOT, "ui/dist-phone");
const LEAST_TARGET = 44;

const DOUBLE_TAP_MS = 500;

export class Phone extends Viewer {
  private lastTapped = "";

  private constructor(
    page: Page,
    readonly browser: BrowserContext,
    private readonly home: Home,
    private readonly origin: string,
  ) {
    super(page);
  }

  /** Its profile is in `home`. */
  static async start(home: Home, origin: string): Promise<Phone> {
    if (!existsSync(PHONE_PAGE)) throw new Error("The phone's page is not built. Run scripts/build-phone.");
    const browser = await chromium.launchPersistentContext(home.path("browser"), {
      executablePath: findChromium(),
      // The tests' certificates are their own.
      args: [
        "--disable-gpu",
        "--disable-quic",
        ...(origin.startsWith("https") ? ["--ignore-certificate-errors"] : []),
      ],
      viewport: { width: 390, height: 800 },
      isMobile: true,
      hasTouch: true,
      locale: LOCALE,
      timezoneId: ZONE,
    });
    browser.setDefaultTimeout(WAIT_MS);
    home.beforeRemoval.unshift(() => browser.close());
    return new Phone(browser.pages()[0] ?? (await browser.newPage()), browser, home, origin).open();
  }

  /** Paired with `home`'s vault, and with all of it. */
  static async paired(home: Home, origin: string): Promise<Phone> {
    const phone = await Phone.start(home, origin);
    await phone.tap("Use it in this browser instead");
    await phone.pair();
    await phone.isSynced();
    return phone;
  }

  async open(): Promise<this> {
    await this.page.goto(`${this.origin}/`);
    return this;
  }

  async newTab(): Promise<Phone> {
    return new Phone(await this.browser.newPage(), this.browser, this.home, this.origin).open();
  }

  async restart(): Promise<Phone> {
    await this.browser.close();
    return Phone.start(this.home, this.origin);
  }

  async pair() {
    await this.page
      .getByLabel("Code", { exact: true })
      .fill((await this.home.json<{ code: string }>("phone", "pair")).code);
    await this.page.getByLabel("Sync passphrase").fill(PASSPHRASE);
    await this.tap("Pair");
  }

  async isSynced() {
    await this.counts(".sync-badge[data-state=synced]", 1);
    await this.counts(".starting", 0);
  }

  async syncNow() {
    await this.go("More");
    await this.tap("Sync now");
    await this.sees(".toast", "Synced");
    await this.tap("Close");
  }

  async worksOffline() {
    await this.go("More");
    await this.sees(".more", "opens here with no network");
  }

  async tap(name: string) {
    // Or it would be the second half of a double tap, which buttons ignore.
    if (name === this.lastTapped) await this.page.waitForTimeout(DOUBLE_TAP_MS);
    this.lastTapped = name;
    await this.page.getByRole("button", { name, exact: true }).last().tap();
  }

  async go(view: string) {
    await this.page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur());
    await this.page.locator(".tab-bar").getByText(view).tap();
  }

  row(words: string): Locator {
    return this.page.locator(".row", { hasText: words }).first();
  }

  async type(text: string) {
    await this.page.locator(".capture textarea").fill(text);
  }

  async capture(text: string) {
    await this.type(text);
    await this.tap("Save");
    await this.sees(".toast", text.slice(0, 20));
  }

  async swipe(row: Locator, by: number) {
    await row.waitFor();
    const [session, box] = [await this.browser.newCDPSession(this.page), await row.boundingBox()];
    const at = (step: number) => [{ x: 195 + (by * step) / 4, y: (box?.y ?? 0) + 20 }];
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    for (const step of [1, 2, 3, 4])
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(step) });
    await this.counts(".swipe [data-ready]", 1);
    // Let go while it moves, it is a fling, and the next tap would only stop that.
    await this.page.waitForTimeout(DOUBLE_TAP_MS);
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** It also fails on a key hint, and on a target that is too small for a thumb. */
  override async inspect(name: string, waivedRules: string[] = []) {
    // The page behind a sheet is inert, and axe takes only a sheet in the middle for a modal one.
    // A sheet with a field waits a moment for the keyboard before it shows.
    await this.page.waitForFunction(
      () => document.querySelector(".sheet")?.checkVisibility({ opacityProperty: true }) ?? true,
    );
    const ofPage =
      (await this.page.locator(".sheet").count()) > 0 ? ["landmark-one-main", "page-has-heading-one"] : [];
    await super.inspect(`phone-${name}`, [...waivedRules, ...ofPage]);
    const unfit = await this.page.evaluate((least) => {
      const all = document.querySelectorAll(
        "kbd, button:not(.paper-page *), summary, select, textarea, input:not([type=checkbox])",
      );
      const isUnfit = (own: Element, { width, height }: DOMRect) =>
        width > 1 && (own.matches("kbd") || Math.min(width, height) < least - 0.5);
      return [...all]
        .filter((own) => isUnfit(own, own.getBoundingClientRect()))
        .map((own) => own.outerHTML.slice(0, 120));
    }, LEAST_TARGET);
    expect.soft(unfit, `unfit for a thumb on the screen ${name}`).toEqual([]);
  }

  /** Whether any file of the browser's private file system has these words. The app must have been left. */
  holds(words: string): Promise<boolean> {
    return this.page.evaluate(async (wanted) => {
      async function search(folder: FileSystemDirectoryHandle): Promise<boolean> {
        for await (const own of folder.values()) {
          if (
            own.kind === "directory"
              ? await search(own)
              : (await (await own.getFile()).text()).includes(wanted)
          )
            return true;
        }
        return false;
      }
      return search(await navigator.storage.getDirectory());
    }, words);
  }

  /** Leaves the app, and copies its vault out of the browser into `other`, where the command can read it. */
  async copyVaultTo(other: Home) {
    await this.page.goto(`${this.origin}/icon.png`);
    const copy = () =>
      this.page.evaluate(async () => {
        const pool = await (await navigator.storage.getDirectory()).getDirectoryHandle(".opfs-sahpool");
        for await (const slot of (await pool.getDirectoryHandle(".opaque")).values()) {
          const file = await (slot as FileSystemFileHandle).getFile();
          // A slot starts with its file's name, and has the file from byte 4096.
          if (!(await file.slice(0, 64).text()).includes("qilife.db\0")) continue;
          const reader = new FileReader();
          reader.readAsDataURL(file.slice(4096));
          await new Promise((resolve) => (reader.onloadend = resolve));
          return String(reader.result).split(",")[1];
        }
        return undefined;
      });
    mkdirSync(other.vault, { recursive: true });
    await expect(async () =>
      writeFileSync(join(other.vault, "qilife.db"), (await copy()) ?? "", "base64"),
    ).toPass({ timeout: WAIT_MS });
  }
}
