import type { ModelDocument } from "../model/document";
import type { ScopeOptions } from "../model/parameters";
import { followBorders } from "./borders";
import { buildSignals } from "./build-signals";
import { expand } from "./expand";
import { insertFaults } from "./faults";
import { Findings } from "./findings";
import type { Netlist } from "./netlist";
import { joinNetworks } from "./networks";
import { placeNodes } from "./positions";
import { checkWorld } from "./scene";
import { joinTags } from "./tags";
import { inferWidths } from "./widths";

export interface Checked {
  /** Complete, and fit to be elaborated, only if there are no errors. */
  netlist: Netlist;
  findings: Findings;
}

/** Only a diagram that code calls can do without them. */
function requireSampleTimes({ parts }: Netlist, findings: Findings): void {
  for (const part of parts) {
    if (!part.definition.discrete || !part.isSound || part.params.sampleTime !== undefined) continue;
    findings.add(part, {
      param: "sampleTime",
      cause: '"sampleTime" is missing.',
      cure: "Give the time from one sample to the next. A call from code ignores it, but this copy runs by the clock.",
    });
  }
}

export type CheckOptions = Omit<ScopeOptions, "setup">;

/** The first stage of compiling. Without `variables` it runs no code and reads no file, so the page can do it at every edit. */
export function checkDiagram(model: ModelDocument, options: CheckOptions = {}): Checked {
  const { isCalled = false } = options;
  const findings = new Findings();
  const netlist = expand(model, findings, options);
  if (!isCalled) requireSampleTimes(netlist, findings);
  joinNetworks(netlist, findings);
  placeNodes(netlist, findings);
  joinTags(netlist, findings);
  insertFaults(netlist, findings);
  checkWorld(netlist, findings);
  followBorders(netlist, findings);
  inferWidths(netlist, findings);
  if (!findings.hasErrors && !netlist.hasUnknowns) buildSignals(netlist, findings, isCalled);
  return { netlist, findings };
}
