import { defineConfig } from "@playwright/test";

import { LOCALE, SCRATCH, WAIT_MS, ZONE, findChromium } from "./tests/support/environment";

export default defineConfig({
  testDir: "tests",
  outputDir: `${SCRATCH}/browser-failures`,
  globalSetup: "./tests/support/build.ts",
  fullyParallel: true,
  workers: "100%",
  forbidOnly: true,
  reporter: "list",
  timeout: 10 * WAIT_MS,
  expect: { timeout: WAIT_MS },
  use: {
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] },
    // The size that the real window opens at.
    viewport: { width: 1360, height: 820 },
    locale: LOCALE,
    timezoneId: ZONE,
    permissions: ["clipboard-read", "clipboard-write"],
    actionTimeout: WAIT_MS,
    screenshot: "only-on-failure",
  },
});
