import { once } from "node:events";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import type { Page } from "@playwright/test";
import { unzipSync } from "fflate";
import sirv from "sirv";
import { expect, Ide, kernelModel, test } from "./ide";

const LAB = {
  ...kernelModel("  console.log(greeting);"),
  parameters: { k: 2 },
  sliders: { k: { min: 0, max: 4 } },
  later: "unknown to this release",
};
LAB.files["cpu.ts"] = `import { greeting } from "./lib/words";\n${LAB.files["cpu.ts"]}`;
LAB.files["lib/words.ts"] = 'export const greeting = "hej";\n';

async function host(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, close };
}

const saved = (page: Page) => expect(page.getByText("Saved", { exact: true })).toBeVisible();
const storedRows = (page: Page) => page.getByRole("list", { name: "Models" }).locator("> li");

/** Changes the store as another release or a frozen tab would: without telling the page. */
function putInStore(page: Page, key: string, model: object, savedAt: number) {
  const entry = { format: "tickloom-store/1", name: model.name, savedAt, text: JSON.stringify(model) };
  return page.evaluate(
    ([key, entry]) =>
      new Promise((resolve) => {
        const request = indexedDB.open("tickloom");
        request.onupgradeneeded = () => request.result.createObjectStore("models");
        request.onsuccess = () => {
          const transaction = request.result.transaction("models", "readwrite");
          transaction.objectStore("models").put(entry, key);
          transaction.oncomplete = () => resolve(request.result.close());
        };
      }),
    [key, entry],
  );
}

test("a reload in mid-edit loses nothing, and a full store is announced", async ({ ide, page }) => {
  await ide.openExample("free-fall");
  await ide.field("Seed").fill("77");
  await page.reload();
  await expect(ide.field("Seed")).toHaveValue("77");

  await page.getByRole("tab", { name: "Files" }).click();
  await page.getByRole("region", { name: "Library" }).getByText("fall.ts", { exact: true }).click();
  await ide.editor.click();
  // A transaction that never ends holds up every write, so only the journal can save this.
  await page.evaluate(() => {
    indexedDB.open("tickloom").onsuccess = ({ target }) => {
      const store = target.result.transaction("models", "readwrite").objectStore("models");
      const spin = () => (store.count().onsuccess = spin);
      spin();
    };
  });
  await page.keyboard.insertText("/* typed */");
  await expect(page.getByText("Saving", { exact: true })).toBeVisible();
  await page.reload();
  expect((await ide.download("Download model")).files["fall.ts"]).toContain("/* typed */");

  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await ide.set("Seed", "78");
  await expect(page.getByRole("alert")).toContainText("store is full");
  await ide.menu("New model");
  const download = page.waitForEvent("download");
  await ide.button("Download it").click();
  expect(JSON.parse(await readFile(await (await download).path(), "utf8")).settings.seed).toBe(78);
});

test("the first release's store opens, two tabs lose nothing, and My models restores", async ({ ide, page }) => {
  const old = { format: "tickloom/1", name: "Old", settings: { stopTime: 1, seed: 5 } };
  await page.goto("/icon.svg");
  await putInStore(page, "1-2", old, 1e12);
  await page.goto("/");
  await expect(ide.field("Seed")).toHaveValue("5");

  const other = new Ide(await page.context().newPage());
  await other.page.goto("/");
  await other.set("Seed", "6");
  await expect(ide.field("Seed")).toHaveValue("6");
  await expect(page.getByText("edited in another tab")).toBeVisible();

  await putInStore(page, "1-2", { ...old, settings: { seed: 7 } }, 1.1e12);
  await ide.set("Seed", "8");
  await expect(page.getByRole("alert")).toContainText('this tab\'s is now "Old (conflicting copy)"');
  await Promise.all([page.reload(), other.page.reload()]);
  await expect(ide.field("Seed")).toHaveValue("8");
  await expect(other.field("Seed")).toHaveValue("7");
  await other.page.close();

  await ide.menu("My models…");
  await ide.button("Duplicate Old").click();
  await expect(storedRows(page)).toHaveCount(3);
  await ide.button("Delete Old").click();
  await expect(storedRows(page)).toHaveCount(2);
  await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
  await ide.button("Earlier versions of Old").click();
  await ide.button("Restore").click();
  await expect(ide.field("Seed")).toHaveValue("5");
  await ide.button("Undo").click();
  await expect(ide.field("Seed")).toHaveValue("7");
});

test("a model comes back whole from a zip, a folder and a link, and waits for Run", async ({ ide, page }, info) => {
  const choose = async (item: string, files) => {
    await ide.menu("New model");
    const chooser = page.waitForEvent("filechooser");
    await ide.menu(item);
    await (await chooser).setFiles(files);
  };
  const expectOriginal = async () => {
    await expect(ide.button("Model: Test")).toBeVisible();
    expect(await ide.download("Download model")).toEqual(original);
  };
  await ide.openFile(LAB);
  const original = await ide.download("Download model");
  expect(original).toMatchObject(LAB);
  const download = page.waitForEvent("download");
  await ide.menu("Download as a zip");
  const buffer = await readFile(await (await download).path());
  await choose("Open…", { name: "cut.zip", mimeType: "application/zip", buffer: buffer.subarray(0, 200) });
  await expect(page.getByRole("alert")).toContainText("cut.zip: The archive is damaged or cut off");
  await choose("Open…", { name: "lab.zip", mimeType: "application/zip", buffer });
  await expectOriginal();

  await mkdir(info.outputPath("Test/lib"), { recursive: true });
  for (const [path, bytes] of Object.entries(unzipSync(buffer))) await writeFile(info.outputPath(path), bytes);
  await choose("Open a folder…", info.outputPath("Test"));
  await expectOriginal();
  await ide.menu("New model");
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [info.outputPath("Test")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 700, y: 300, data });
  await expectOriginal();

  // The browser's private folder stands in for one that the user picks. It has a file of that name already.
  await page.evaluate(async () => {
    const folder = await navigator.storage.getDirectory();
    await folder.getFileHandle("cpu.ts", { create: true });
    window.showDirectoryPicker = async () => folder;
  });
  await ide.menu("Save to a folder…");
  await expect(page.getByText("Saved to the folder")).toBeVisible();
  const written = await page.evaluate(async () => {
    const root = await navigator.storage.getDirectory();
    const folders = [root, await root.getDirectoryHandle("Test")];
    return Promise.all(folders.map(async (folder) => (await (await folder.getFileHandle("cpu.ts")).getFile()).text()));
  });
  expect(written).toEqual(["", LAB.files["cpu.ts"]]);

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await ide.button("Share").click();
  await expect(page.getByText("Link copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto(link.slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("The link is damaged");
  await page.goto("about:blank");
  await page.goto(link);
  await expectOriginal();
  await ide.field("Tune k").press("End");
  await expect(page.getByText("waits until you press Run")).toBeVisible();
  await expect(ide.status).toContainText("Ready");
  await ide.runToEnd();
});

test("?model= opens the student's own copy, with the code beside it", async ({ ide, page }) => {
  const { files, ...model } = LAB;
  const site = { ...files, "lab.tickloom.json": JSON.stringify({ format: "tickloom/1", name: "Lab", ...model }) };
  const { origin, close } = await host(({ url }, response) => {
    const text = site[url.replace("/course/", "")];
    response.writeHead(text ? 200 : 404, { "Access-Control-Allow-Origin": "*" }).end(text);
  });
  const address = `/?model=${origin}/course/lab.tickloom.json`;
  // The fixture's page may ask nothing of another host.
  const student = new Ide(await ide.page.context().newPage());
  try {
    await student.page.goto(address);
    expect((await student.download("Download model")).files).toEqual(files);
    await expect(student.status).toContainText("Ready");
    await student.set("Seed", "9");
    await saved(student.page);
  } finally {
    close();
  }
  await page.goto(address);
  await expect(ide.field("Seed")).toHaveValue("9");
  await expect(page.getByText("This is your own copy")).toBeVisible();
  await ide.button("Start another from the original").click();
  await expect(page.getByRole("alert")).toContainText("The model could not be fetched");
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("the site works from a sub-path, and then without its server", async ({ page }) => {
    const files = sirv("dist/ide");
    const { origin, close } = await host((request, response) => {
      if (!request.url.startsWith("/course/tool/")) return void response.writeHead(404).end();
      request.url = request.url.slice("/course/tool".length);
      response.setHeader("Cache-Control", "no-store");
      files(request, response);
    });
    try {
      await page.goto(`${origin}/course/tool/?new`);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
    } finally {
      close();
    }
    const failed: string[] = [];
    page.on("requestfailed", (request) => /CONNECTION/.test(request.failure().errorText) && failed.push(request.url()));
    const ide = new Ide(page);
    await page.goto(`${origin}/course/tool/?example=free-fall`);
    await ide.runToEnd();
    await expect(page.locator(".js-plotly-plot").first()).toBeVisible();
    await page.getByRole("tab", { name: "Files" }).click();
    await page.getByRole("region", { name: "Library" }).getByText("fall.ts", { exact: true }).click();
    await expect(ide.editor).toContainText("export");
    await page.goto(`${origin}/course/tool/?new&manual=tutorial%235-slow-the-bus-and-ask-why`);
    await expect(page.getByRole("img", { name: /^The finished model/ })).toHaveJSProperty("naturalWidth", 1440);
    expect(failed).toEqual([]);
  });
});
