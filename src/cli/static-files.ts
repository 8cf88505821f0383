import { statSync } from "node:fs";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { isWithin } from "./model-folder";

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
    request.url = addressOfFile(folder, request.url ?? "/");
    if (request.url === undefined)
      return void response.writeHead(404, { "Content-Type": "text/plain" }).end("There is no such file.\n");
    // The page asks for no ranges, and sirv throws at one that ends before it starts.
    delete request.headers.range;
    send(request, response);
  };
}
