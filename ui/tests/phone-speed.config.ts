import { defineConfig } from "@playwright/test";

/** For `measure/phone`. */
export default defineConfig({
  testMatch: "phone-speed.ts",
  outputDir: "../../target/tmp/browser-failures",
  timeout: 0,
  reporter: "list",
  expect: { timeout: 600_000 },
});
