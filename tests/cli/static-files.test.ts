import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { serveFiles } from "../../src/cli/static-files";
import { scratchFolder } from "../support/command-line";

const folder = scratchFolder();
function save(path, contents) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), contents);
}

const server = createServer(serveFiles(join(folder, "site")));
beforeAll(async () => {
  save("site/index.html", "page");
  save("site/assets/a b.js", "code");
  for (const path of ["secret", "site-two/secret", "site/.env", "site/.git/config"]) save(path, "secret");
  symlinkSync(join(folder, "secret"), join(folder, "site/link"));
  symlinkSync(join(folder, "site-two"), join(folder, "site/linked"), "junction");
  await once(server.listen(0, "127.0.0.1"), "listening");
});
afterAll(() => void server.close());

/** Unlike `fetch`, it sends the path and the headers as they are. */
async function get(path, headers = {}) {
  const sent = request({ host: "127.0.0.1", port: server.address().port, path, headers, agent: false }).end();
  const [response] = await once(sent, "response");
  return [response.statusCode, await text(response)];
}

test.each([
  "/../secret",
  "/%2e%2e/secret",
  "/..%2fsecret",
  "/..\\secret",
  "/%2e%2e%5csecret",
  "/assets/../../site-two/secret",
  "/.env",
  "/%2eenv",
  "/.git/config",
  "/link",
  "/linked/secret",
  "/assets",
  "/assets/",
  "/%00",
  "/%",
])("%s is not served", async (path) => {
  expect(await get(path)).toEqual([404, "There is no such file.\n"]);
});

test("a proxy in front may keep its own name", async () => {
  expect(await get("/assets/a%20b.js", { host: "lab.test" })).toEqual([200, "code"]);
});

test("a range that makes no sense gets the whole file", async () => {
  expect(await get("/assets/a%20b.js", { range: "bytes=3-1" })).toEqual([200, "code"]);
});

test("a new build is served without a restart", async () => {
  expect(await get("/?example=x")).toEqual([200, "page"]);
  save("site/index.html", "a longer page");
  save("site/assets/new.js", "new code");
  expect([await get("/"), await get("/assets/new.js")]).toEqual([
    [200, "a longer page"],
    [200, "new code"],
  ]);
});
