import { type Outcome, OUTCOMES } from "../../../run/sweep/grouping";
import type { Combination, Level, Parameter, Quantity, ChartData } from "./data";

export const KINDS = {
  means: "Means",
  boxes: "Box plots",
  scatter: "Scatter",
  shares: "Failures",
  heat: "Heat map",
  table: "Table",
} as const;
export type Kind = keyof typeof KINDS;
export type Shade = "mean" | "median" | Outcome;

/** Stands for no parameter, or for every value of one. No name and no key is empty. */
export const NONE = "";

const MOST_SERIES_BY_DEFAULT = 8;
/** A metric whose largest value is this many times its least gets a log axis. */
const WIDE_RATIO = 1e4;

/** What the user has picked. It goes by names, so that it outlasts new rows. What is left out has a default. */
export interface Choices {
  kind?: Kind;
  metric?: string;
  against?: string;
  across?: string;
  second?: string;
  /** A level's key, by the name of its parameter. */
  fixed?: ReadonlyMap<string, string>;
  outcome?: Outcome;
  shade?: Shade;
  isLogAcross?: boolean;
  isLogUp?: boolean;
  hasMedians?: boolean;
}

/** Choices made to fit the results. */
export interface Setup {
  results: ChartData;
  kinds: Kind[];
  kind: Kind;
  /** The seed, if there is no metric. No kind on offer then shows it. */
  metric: Quantity;
  against: Quantity;
  across?: Parameter;
  /** It tells the series apart, or the rows of a heat map. */
  second?: Parameter;
  /** Every other parameter. Only kinds that never pool runs can leave one without a level. */
  fixed: { parameter: Parameter; level?: Level }[];
  shown: Combination[];
  outcome: Outcome;
  shades: Shade[];
  shade: Shade;
  isLogAcross: boolean;
  isLogUp: boolean;
  hasMedians: boolean;
}

export const poolsRuns = (kind: Kind) => kind !== "scatter" && kind !== "table";

function kindsOf({ parameters, metrics }: ChartData): Kind[] {
  const ofMetrics: Kind[] = metrics.length > 0 ? ["means", "boxes", "scatter"] : [];
  return [...ofMetrics, "shares", ...(parameters.length > 1 ? ["heat" as const] : []), "table"];
}

function isSpacedByRatio({ levels, isNumeric }: Parameter): boolean {
  const values = levels.map(({ value }) => Number(value));
  if (!isNumeric || values.length < 3 || values[0] <= 0) return false;
  const ratios = values.slice(1).map((value, index) => value / values[index]);
  return values[values.length - 1] >= 20 * values[0] && ratios.every((r) => r < 1.5 * ratios[0] && ratios[0] < 1.5 * r);
}

function isWide({ read }: Quantity, shown: readonly Combination[]): boolean {
  let [least, largest] = [Infinity, 0];
  for (const { rows } of shown)
    for (const value of rows.map(read))
      if (value !== null && value < Infinity) [least, largest] = [Math.min(least, value), Math.max(largest, value)];
  return least > 0 && largest > WIDE_RATIO * least;
}

function rolesOf({ parameters }: ChartData, kind: Kind, choices: Choices): Pick<Setup, "across" | "second"> {
  if (kind === "table") return {};
  // Numbers also win a tie, or the axes would change places when a sweep comes to its second combination.
  const merit = ({ levels, isNumeric }: Parameter) => levels.length + (!isNumeric ? 0 : levels.length > 1 ? 1e9 : 0.5);
  const ranked = parameters.toSorted((a, b) => merit(b) - merit(a));
  const first = ranked.find(({ name }) => name === choices.across) ?? ranked.at(0);
  const across = kind === "scatter" ? undefined : first;
  const chosen = ranked.find((parameter) => parameter !== across && parameter.name === choices.second);
  const others = ranked.filter((parameter) => parameter !== first);
  if (kind === "heat") return { across, second: chosen ?? others[0] };
  if (chosen || choices.second === NONE) return { across, second: chosen };
  const few = ranked.filter(({ levels }) => levels.length <= MOST_SERIES_BY_DEFAULT);
  const fitting = few.filter((parameter) => parameter !== first);
  const second = fitting.find(({ isNumeric, levels }) => !isNumeric && levels.length > 1) ?? fitting.at(0);
  return { across, second: second ?? (across ? undefined : few.at(0)) };
}

export function setupOf(results: ChartData, choices: Choices): Setup {
  const { parameters, metrics, inputs, combinations } = results;
  const kinds = kindsOf(results);
  const kind = kinds.find((known) => known === choices.kind) ?? (parameters.length > 0 ? kinds[0] : "table");
  const metric = metrics.find(({ key }) => key === choices.metric) ?? metrics.at(0) ?? inputs[inputs.length - 1];
  const quantities = [...metrics, ...inputs];
  const against =
    quantities.find(({ key }) => key === choices.against) ?? quantities.find((q) => q !== metric) ?? metric;
  const { across, second } = rolesOf(results, kind, choices);
  const fixed = parameters
    .filter((parameter) => parameter !== across && parameter !== second)
    .map((parameter) => {
      const chosen = parameter.levels.find(({ key }) => key === choices.fixed?.get(parameter.name));
      // The first combination is the one that has runs from the start.
      return {
        parameter,
        level: chosen ?? (poolsRuns(kind) ? combinations.at(0)?.levels[parameter.column] : undefined),
      };
    });
  const shown = combinations.filter(({ levels }) =>
    fixed.every(({ parameter, level }) => !level || levels[parameter.column] === level),
  );
  const shades: Shade[] = metrics.length > 0 ? ["mean", "median", ...OUTCOMES] : [...OUTCOMES];
  const suitsLog = () => (kind === "scatter" ? isWide(against, shown) : !!across && isSpacedByRatio(across));
  return {
    results,
    kinds,
    kind,
    metric,
    against,
    across,
    second,
    fixed,
    shown,
    outcome: choices.outcome ?? "unfinished",
    shades,
    shade: shades.find((known) => known === choices.shade) ?? shades[0],
    isLogAcross: choices.isLogAcross ?? suitsLog(),
    isLogUp: choices.isLogUp ?? isWide(metric, shown),
    hasMedians: choices.hasMedians ?? true,
  };
}
