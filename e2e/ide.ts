import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };
export const CLI = "dist/cli/tickloom.js";

/** Starts `tickloom` on a free port. */
async function serve() {
  const server = spawn(process.execPath, [CLI, "--port", "0", "--no-open"], { stdio: ["ignore", "pipe", "inherit"] });
  const [greeting] = await once(server.stdout, "data");
  return { address: /http:\S+/.exec(String(greeting))![0], close: () => server.kill() };
}

/** The IDE, used as a person would. */
export class Ide {
  constructor(readonly page: Page) {}

  get status() {
    return this.page.getByRole("status");
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  libraryItem(name: string) {
    return this.page.getByRole("listbox").getByRole("option", { name, exact: true });
  }

  block(id: string) {
    return this.page.locator(`.react-flow__node[data-id="${id}"]`);
  }

  get wires() {
    return this.page.locator(".react-flow__edge");
  }

  field(label: string) {
    return this.page.getByRole("region", { name: "Inspector" }).getByLabel(label, { exact: true });
  }

  async set(label: string, text: string) {
    await this.field(label).fill(text);
    await this.field(label).press("Enter");
  }

  async menu(item: string) {
    await this.page.getByRole("button", { name: /^Model:/ }).click();
    await this.page.getByRole("menuitem", { name: item }).first().click();
  }

  async openExample(name: string) {
    await this.page.goto(`/?example=${name}`);
    await expect(this.page.locator(".react-flow__node").first()).toBeVisible();
  }

  async startEmpty() {
    await this.page.goto("/?new");
    await expect(this.page.getByText("Double-click to add a block")).toBeVisible();
  }

  /** Opens a model, or any text, through the menu. */
  async openFile(model: object | string, name = "test.tickloom.json") {
    if (this.page.url() === "about:blank") await this.startEmpty();
    const chooser = this.page.waitForEvent("filechooser");
    await this.menu("Open…");
    const text =
      typeof model === "string"
        ? model
        : JSON.stringify({ format: "tickloom/1", name: "Test", settings: { stopTime: 1 }, ...model });
    await (await chooser).setFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
    if (typeof model !== "string") await expect(this.button("Model: Test")).toBeVisible();
  }

  async download(item: string) {
    const download = this.page.waitForEvent("download");
    await this.menu(item);
    return JSON.parse(await readFile(await (await download).path(), "utf8"));
  }

  async drop(title: string, x: number, y: number) {
    await this.libraryItem(title).dragTo(this.page.locator(".diagram"), { targetPosition: { x, y } });
  }

  async wire(from: string, output: string, to: string, input: string) {
    const point = async (id: string, side: string, port: string) =>
      await this.block(id)
        .locator(`.${side}[data-handleid="${port}"]`)
        .evaluate((handle) => handle.getBoundingClientRect().toJSON());
    const [start, end] = [await point(from, "source", output), await point(to, "target", input)];
    await this.page.mouse.move(start.x + 4, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x - 4, end.y, { steps: 5 });
    await this.page.mouse.up();
  }

  async deselect() {
    await this.page.locator(".react-flow__pane").click({ position: { x: 400, y: 10 } });
  }

  get editor() {
    return this.page.locator(".monaco-editor .view-lines");
  }

  /** Types over all the code in the editor, key by key. Monaco closes brackets, and typing them goes over its own. */
  async typeCode(line: string) {
    await this.editor.click();
    await this.page.keyboard.press("ControlOrMeta+A");
    await this.page.keyboard.press("Delete");
    await this.page.keyboard.type(line);
  }

  async pasteCode(text: string) {
    await this.typeCode("");
    await this.page.keyboard.insertText(text);
  }

  async runToEnd(outcome = "Finished") {
    await expect(this.status).not.toContainText(new RegExp(`^${outcome}(?!.*Out of date)`));
    await this.button("Run").click();
    // How long a run takes depends on the machine, and is for the benchmarks to say.
    await expect(this.status).toContainText(new RegExp(`^${outcome}(?!.*Out of date)`), { timeout: 60_000 });
  }

  /** The lines that Plotly is drawing for a scope. */
  async plotted(scope: string): Promise<{ x: number[]; y: number[] }[]> {
    const plot = this.page.getByRole("img", { name: `Plot of ${scope}`, exact: true });
    return plot.evaluate((element) => (element.data ?? []).map(({ x, y }) => ({ x, y })));
  }
}

export const test = base.extend<{ ide: Ide }, { address: string }>({
  address: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to find a fixture's needs.
    async ({}, use) => {
      const { address, close } = await serve();
      await use(address);
      close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ address }, use) => use(address),
  // Every test also shows that the page throws nothing and asks nothing of another host.
  ide: async ({ page, address }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("requestfinished", (request) => {
      if (/^https?:/.test(request.url()) && !request.url().startsWith(address)) faults.push(request.url());
    });
    page.on("requestfailed", (request) => {
      if (/^https?:/.test(request.url()) && new URL(request.url()).hostname !== "127.0.0.1") faults.push(request.url());
    });
    await use(new Ide(page));
    expect(faults).toEqual([]);
  },
});

/** A model of one kernel, whose init function has this body. */
export function kernelModel(body: string, settings = { stopTime: 1 }) {
  return {
    settings,
    blocks: [{ id: "cpu", type: "kernel", params: { init: "cpu.ts" } }],
    files: { "cpu.ts": `export default function (tt) {\n  tt.initKernel("prioFP");\n${body}\n}\n` },
  };
}
