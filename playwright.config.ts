import { defineConfig } from "@playwright/test";
import { findChromium } from "./e2e/chromium.js";

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    // Or colours and places would be read in mid-transition.
    contextOptions: { reducedMotion: "reduce" },
    // Imitating a GPU costs more than drawing without one.
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-software-rasterizer"] },
    // Or every test would have the whole site fetched for offline use.
    serviceWorkers: "block",
  },
});
