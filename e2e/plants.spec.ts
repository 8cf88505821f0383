import { expect, test } from "./ide";

test("measured data from a CSV file drives an ODE until a stop block ends an open run", async ({ ide, page }) => {
  await ide.openFile({
    settings: {},
    blocks: [
      { id: "data", type: "table", params: { file: "none.csv" } },
      { id: "tank", type: "ode", params: { inputs: ["u"], states: [{ name: "x", rate: "0" }] } },
      { id: "full", type: "compare", params: { level: 9 } },
      { id: "end", type: "stop", params: { reason: "<b>full</b>" } },
      { id: "level", type: "display" },
      { id: "xy", type: "xyPlot" },
    ],
    wires: [
      "data.out tank.u",
      "tank.x full.in1",
      "full.out end.in",
      "tank.x level.in",
      "data.out xy.x",
      "tank.x xy.y",
    ].map((wire) => ({ from: wire.split(" ")[0], to: wire.split(" ")[1] })),
  });
  await ide.block("data").click();
  const chooser = page.waitForEvent("filechooser");
  await ide.button("Choose a CSV file…").click();
  await (
    await chooser
  ).setFiles({ name: "flow.csv", mimeType: "text/csv", buffer: Buffer.from("\uFEFFt;q\r\n0;0\r\n10,5;10,5\r\n") });
  await expect(ide.field("File")).toHaveValue("flow.csv");

  await ide.block("tank").click();
  await ide.set("Rate of state 1", "2 * u");
  await ide.runToEnd();
  // x = t² reaches 9 at 3 s.
  await expect(ide.status).toContainText(/ (3|3\.0{9}\d*) s simulated .*ended by end: <b>full<\/b>/);
  await expect(ide.block("level")).toContainText(/^9/);
  await ide.block("xy").click();
  await expect(page.getByRole("img", { name: "tank against data" })).toBeVisible();
});
