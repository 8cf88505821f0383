import { statSync } from "node:fs";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { isWithin } from "./model-folder";

/** A site that has pointed its own name at this machine sends that name. The port may be a tunnel's. */
const OWN_HOST = /^(?:127\.0\.0\.1|\[::1\]|(?:[\w-]+\.)*localhost)(?::\d+)?$/i;
const HIDDEN = /[/\\]\./;

/** The plain form of an address, if it names a file in the folder that is not hidden, and no link to a place outside. */
function addressOfFile(folder: string, asked: string): string | undefined {
  try {
    const address = new URL(`http://localhost${asked}`).pathname.replace(/\/$/, "/index.html");
    const name = decodeURI(address);
    const file = join(folder, name);
    return !HIDDEN.test(name) && isWithin(folder, file) && statSync(file).isFile() ? address : undefined;
  } catch {
    return undefined;
  }
}

/** Serves a folder's files, and nothing else. It looks anew at each request, since a build may replace them. */
export function serveFiles(folder: string): RequestListener {
  const send = sirv(folder, { dev: true, etag: true });
  return (request, response) => {
    const refuse = (status: number, text: string) =>
      void response.writeHead(status, { "Content-Type": "text/plain" }).end(`${text}\n`);
    if (!OWN_HOST.test(request.headers.host ?? ""))
      return refuse(403, "Tickloom answers only as 127.0.0.1 or localhost.");
    request.url = addressOfFile(folder, request.url ?? "/");
    if (request.url === undefined) return refuse(404, "There is no such file.");
    // The page asks for no ranges, and sirv throws at one that ends before it starts.
    delete request.headers.range;
    send(request, response);
  };
}
