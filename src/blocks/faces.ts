import { formatNumber } from "../text/quantities";

/** What a block shows of itself on the diagram. It is plain data; the IDE draws it. */
export type Face =
  /** An SVG path in a box of 24 × 24. */
  | { kind: "curve"; path: string }
  | { kind: "text" | "triangle"; text: string }
  | { kind: "fraction"; over: string; under: string }
  /** One sign at each input. */
  | { kind: "signs"; signs: readonly string[]; shape: "circle" | "box" }
  | { kind: "bar" | "scope" | "xy" | "display" | "port" | "subsystem" }
  /** Lines of text between its ports' names. */
  | { kind: "named"; text: string }
  | { kind: "tag"; text: string; isSource: boolean }
  | { kind: "battery"; full: number }
  /** A block that runs a user's file, or what stands in for one. */
  | { kind: "card"; family: "kernel" | "network" | "code" | "placeholder" | "skipped"; file: string }
  | { kind: "network"; title: string; details: string[] };

export function curve(path: string): Face {
  return { kind: "curve", path };
}

/** A number, or a list cut short. */
export function vectorText(values: readonly number[]): string {
  if (values.length === 1) return formatNumber(values[0], 4);
  const shown = values.slice(0, 3).map((value) => formatNumber(value, 3));
  return `[${shown.join(" ")}${values.length > shown.length ? " …" : ""}]`;
}

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

export function exponentText(power: number): string {
  return power > 1 ? String(power).replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]) : "";
}

/** `s² + 2s`, from the coefficients with the highest power first. */
export function polynomialText(coefficients: readonly number[], variable: string): string {
  const terms = coefficients.flatMap((coefficient, index) => {
    if (coefficient === 0) return [];
    const power = coefficients.length - 1 - index;
    const size = Math.abs(coefficient) === 1 && power > 0 ? "" : formatNumber(Math.abs(coefficient), 4);
    return [`${coefficient < 0 ? "−" : "+"} ${size}${power > 0 ? variable : ""}${exponentText(power)}`];
  });
  return terms.join(" ").replace(/^\+ /, "").replace(/^− /, "−") || "0";
}
