import { defineConfig } from "@playwright/test";

import tests from "../playwright.config";

/** Runs `pictures.ts`, which is kept out of the tests because it writes into `docs`. */
export default defineConfig(tests, {
  testDir: ".",
  testMatch: "pictures.ts",
  globalSetup: "./support/build.ts",
  use: {
    launchOptions: {
      ...tests.use?.launchOptions,
      // Text without coloured fringes, which would show when a picture is scaled.
      args: [...(tests.use?.launchOptions?.args ?? []), "--disable-lcd-text", "--font-render-hinting=none"],
    },
  },
});
