import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { ModelError } from "../../model/problem";
import { ExitStatus, systemCause } from "../exit";
import { ideFolder } from "../places";
import { serveFiles } from "../static-files";

const LOOPBACK = "127.0.0.1";
/** The browser keeps saved models by port, so the same one is used whenever it is free. */
export const USUAL_PORT = 4310;

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, LOOPBACK), "listening");
}

function openBrowser(address: string): void {
  const opener: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };
  spawn(opener[process.platform] ?? "xdg-open", [address], { stdio: "ignore", detached: true })
    .on("error", () => console.log("No browser could be started. Open that address in one."))
    .unref();
}

export async function serve({ port, open }: { port?: number; open: boolean }): Promise<ExitStatus> {
  const server = createServer(serveFiles(ideFolder()));
  try {
    await listen(server, port ?? USUAL_PORT);
  } catch (error) {
    const cause = `Port ${port ?? USUAL_PORT} cannot be used: ${systemCause(error)}.`;
    if (port !== undefined) throw new ModelError({ cause, cure: "Give --port another, or 0 for any that is free." });
    console.error(`${cause} Taking another, where the browser will not show the models saved at that one.`);
    await listen(server, 0);
  }
  const address = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  console.log(`Tickloom is at ${address} (Ctrl+C ends it)`);
  if (open) openBrowser(address);
  return ExitStatus.Done;
}
