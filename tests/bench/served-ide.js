import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { findChromium } from "../../e2e/chromium.js";

export const BUILT_IDE = join(import.meta.dirname, "../../dist/ide");

/** Serves a built IDE, and lends `use` its address and a function that opens a blank page in a fresh Chromium. */
export async function withServedIde({ folder = BUILT_IDE, args }, use) {
  const server = createServer(sirv(folder)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const newPage = (viewport = { width: 1440, height: 900 }) => browser.newPage({ viewport, serviceWorkers: "block" });
  try {
    return await use(`http://127.0.0.1:${server.address().port}/`, newPage);
  } finally {
    await browser.close();
    server.close();
  }
}
