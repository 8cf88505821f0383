import { findAll, onOneLine, type Section } from "./section";

/** How Stateflow names a block: from the root, with a "/" in a name doubled. */
export function chartPath(names: readonly string[]): string {
  return names.map((name) => onOneLine(name).replaceAll("/", "//")).join("/");
}

export interface Script {
  text: string;
  /** Whether the chart says that it is a MATLAB Function block. A true chart may hold MATLAB functions too. */
  isWholeBlock: boolean;
}

/** The text of each MATLAB Function block by its `chartPath`, from the sections or parts that hold Stateflow's objects. */
export function scriptsIn(stateflow: readonly Section[]): Map<string, Script> {
  const all = (kind: string) => stateflow.flatMap((top) => findAll(top, (section) => section.kind === kind));
  const scriptIn = (section: Section) =>
    findAll(section, ({ values }) => values.has("script"))
      .at(0)
      ?.values.get("script");
  // In text a state follows its chart and names it. In XML it is inside.
  const ofStates = new Map(
    all("state").flatMap((state) => {
      const script = scriptIn(state);
      return script === undefined ? [] : [[state.values.get("chart"), script]];
    }),
  );
  const charts = all("chart").filter(({ values }) => values.has("id"));
  const ofCharts = new Map(
    charts.flatMap((chart) => {
      const id = chart.values.get("id");
      const text = scriptIn(chart) ?? ofStates.get(id);
      return text === undefined ? [] : [[id, { text, isWholeBlock: chart.values.get("type") === "EML_CHART" }]];
    }),
  );
  const scripts = new Map<string, Script>();
  // An instance's name wins, as a chart's own may be stale.
  for (const { kind, values } of [...charts, ...all("instance")]) {
    const script = ofCharts.get(values.get(kind === "chart" ? "id" : "chart"));
    if (script !== undefined) scripts.set(onOneLine(values.get("name") ?? ""), script);
  }
  return scripts;
}
