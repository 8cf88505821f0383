import type { ModelDocument } from "../model/document";
import { followBorders } from "./borders";
import { expand } from "./expand";
import { Findings } from "./findings";
import type { Netlist } from "./netlist";
import { buildSignals } from "./signals";
import { inferWidths } from "./widths";

export interface Checked {
  /** Complete, and fit to be elaborated, only if there are no errors. */
  netlist: Netlist;
  findings: Findings;
}

/** The first stage of compiling. It runs no code and reads no file, so the page can do it at every edit. */
export function checkDiagram(model: ModelDocument): Checked {
  const findings = new Findings();
  const netlist = expand(model, findings);
  if (model.settings?.stopTime === undefined) {
    findings.add(netlist.top, {
      setting: "stopTime",
      cause: "The model has no stop time.",
      cure: 'Set "stopTime" in its settings.',
    });
  }
  followBorders(netlist, findings);
  inferWidths(netlist, findings);
  if (!findings.hasErrors) buildSignals(netlist, findings);
  return { netlist, findings };
}
