import { test as base, expect } from "@playwright/test";

import { App } from "./app";
import { Home } from "./home";
import { Provider } from "./provider";

export { expect };

interface Fixtures {
  home: Home;
  /** A second device. */
  other: Home;
  /** A model's server. */
  server: Provider;
  /** Starts the app on `home`. Given the keys that follow `g`, it goes to that view in a wide window. */
  open(view?: string): Promise<App>;
}

interface WorkerFixtures {
  /** A vault of 500 captures. Filling it takes seconds, so a worker fills one and its tests copy it. */
  demoVault: string;
}

// oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
async function withHome({}, provide: (home: Home) => Promise<void>) {
  const home = new Home();
  await provide(home);
  await home.remove();
}

export const test = base.extend<Fixtures, WorkerFixtures>({
  demoVault: [
    // oxlint-disable-next-line no-empty-pattern -- As above.
    async ({}, provide) => {
      const home = new Home();
      await home.json("demo", "--captures", "500");
      await provide(home.vault);
      await home.remove();
    },
    { scope: "worker" },
  ],
  home: withHome,
  other: withHome,
  // oxlint-disable-next-line no-empty-pattern -- As above.
  server: async ({}, provide) => {
    const server = new Provider();
    await server.start();
    await provide(server);
    await server.stop();
  },
  open: async ({ context, home }, provide) => {
    const apps: App[] = [];
    await provide(async (view) => {
      const app = new App(await context.newPage(), home);
      apps.push(app);
      if (view) await app.resize(1440, 860);
      await app.load();
      if (view) await app.press(`Escape g ${view}`);
      return app;
    });
    for (const app of apps) await app.close();
  },
});
