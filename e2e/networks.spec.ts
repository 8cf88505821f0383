import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { exported } from "./downloads";
import { expect, test } from "./ide";
import { boxOf } from "./places";

const chips = (ide, id) => ide.block(id).locator(".chips");

test("a two-node CAN loop is built from the palette, and a click on a frame gives its delay", async ({ ide, page }) => {
  await ide.startEmpty();
  await ide.set("Stop time", "50 ms");
  await ide.drop("Network", 420, 60);
  await ide.field("Protocol").selectOption("can");
  await ide.set("Rate (bit/s)", "100000");
  await ide.set("Least frame (bits)", "50");
  await expect(ide.field("Slot size (bits)")).toHaveCount(0);

  // The plant's node has a kernel that samples and drives. It joins by a drag.
  await ide.drop("Kernel", 180, 190);
  await ide.set("Analog inputs", "1");
  await ide.block("cpu").locator(".join-handle").dragTo(ide.block("bus"));
  await expect(chips(ide, "cpu")).toHaveText("bus · 1");
  await ide.drop("Integrator", 380, 190);
  await ide.drop("Scope", 480, 190);
  await ide.wire("cpu", "out1", "integrator", "in");
  await ide.wire("integrator", "out", "cpu", "in1");
  await ide.wire("integrator", "out", "scope", "in1");

  // The controller joins from the list.
  await ide.drop("Kernel", 680, 190);
  await ide.field("Join a network").selectOption("bus (#1)");
  await expect(chips(ide, "cpu2")).toHaveText("bus · 2");
  await ide.block("bus").click();
  await expect(page.locator(".network-lines line")).toHaveCount(2);

  const onMessage = (body) => `tt.createHandler("h", 1, () => { ${body}; return -1; }); tt.attachNetworkHandler("h");`;
  const sample = `tt.createPeriodicTask("s", 0, 0.01, () => { tt.sendMsg(2, tt.analogIn(1), 400); return -1; });`;
  for (const [id, body] of [
    ["cpu", `${sample} ${onMessage("tt.analogOut(1, tt.getMsg().data)")}`],
    ["cpu2", onMessage("tt.sendMsg(1, 50 * (1 - tt.getMsg().data), 100)")],
  ]) {
    await page.getByRole("tab", { name: "Diagram" }).click();
    await ide.block(id).dblclick();
    await ide.pasteCode(`export default (tt) => { tt.initKernel("prioFP"); ${body} }`);
  }
  await ide.runToEnd();

  // 400 and 100 bits at 100 kbit/s: each sample acts from 5 to 15 ms later.
  const errors = [1, 0.75];
  while (errors.length < 6) errors.push(errors.at(-1) - 0.25 * (errors.at(-1) + errors.at(-2)));
  await expect.poll(async () => (await ide.plotted("scope"))[0]?.y.at(-1)).toBeCloseTo(1 - errors[5], 6);
  const track = page.getByRole("img", { name: "Frames of node 1 on bus" });
  await track.click({ position: { x: 0.24 * (await boxOf(track)).width, y: 11 } });
  const frame = page.getByRole("region", { name: "Frame" });
  await expect(frame).toContainText("Message 3, node 1 (cpu) to node 2 (cpu2)");
  await expect(frame).toContainText("delay 4 ms");
  await expect(frame).toContainText("payload 0.25");
});

test("two blocks on one node, and a missing network, are cured by a click", async ({ ide, page }) => {
  const kernel = (id, networks) => ({
    id,
    type: "kernel",
    params: { tasks: [{ name: "t", period: 1, cost: 0 }], networks },
  });
  await ide.openFile({
    blocks: [
      { id: "radio", type: "wireless", params: { nodes: 2 } },
      kernel("controller", [[1, 1]]),
      kernel("sensor", [[1, 2]]),
      kernel("actuator", [[1, 2]]),
      { id: "probe", type: "receive", params: { network: 7 } },
    ],
  });
  await page.getByRole("tab", { name: /Problems/ }).click();
  const problems = page.getByRole("list", { name: "Problems" });
  await expect(problems).toContainText('"sensor" and "actuator" are both node 2 on network 1.');
  await ide.button("Make actuator node 3").click();
  await ide.button("Make probe node 4 on network 1").click();
  await expect(page.getByText("No problems.")).toBeVisible();
  await expect(ide.block("radio")).toContainText("4 nodes");

  // 10^(68/35) − 1 and 10^(45/35) − 1.
  await ide.block("radio").click();
  const inspector = page.getByRole("region", { name: "Inspector" });
  await expect(inspector).toContainText("Reach86.67 m");
  await ide.set("Threshold (dBm)", "-60");
  await ide.field("Preset").selectOption("802.15.4-2.4GHz");
  await expect(inspector).toContainText("Reach18.31 m");
  await expect(ide.field("Rate (bit/s)")).toHaveAttribute("placeholder", "250000");
});

test("a lost frame says why, in the sequence, the statistics and the CSV", async ({ ide, page }) => {
  await ide.openExample("hidden-terminal");
  await ide.runToEnd();
  await ide.button("Sequence").click();
  const crosses = page.locator(".sequence .cross");
  await expect(page.locator(".sequence .frame").first()).toBeAttached();
  while ((await crosses.count()) === 0) await ide.button("Later events").click();
  await crosses.first().dispatchEvent("click");
  await expect(page.getByRole("region", { name: "Frame" })).toContainText(/collided with node [13]/);
  const figure = await exported(ide, "Download the sequence", "SVG");
  expect(figure).toMatch(/>radio, from [^<]+</);
  // The legend has one cross too.
  expect(figure.match(/l8 8m0 -8l-8 8/g)).toHaveLength((await crosses.count()) + 1);
  expect(await exported(ide, "Download the sequence", "PNG")).toMatch(/^.PNG/);
  expect(await exported(ide, "Download the sequence", "CSV")).toContain("collided with node 3");
  const audit = () => new AxeBuilder({ page }).include(".dock-bottom").include(".inspector").analyze();
  await ide.block("radio").click();
  expect((await audit()).violations).toEqual([]);

  await page.getByRole("tab", { name: "Statistics" }).click();
  await expect(page.getByRole("row", { name: /radio\/node1/ })).toContainText("retries used up (collision)");
  expect((await audit()).violations).toEqual([]);
  const download = page.waitForEvent("download");
  await ide.button("Download all frames as CSV").click();
  expect(await readFile(await (await download).path(), "utf8")).toContain("collided with node 3; retries used up");
});
