// Tickloom's signals are all doubles.
import { chosen } from "./fields";
import type { Mapping, Reading } from "./mapping";
import { composite, filter, joiner, type Plain, requireSettings, series, source, unchanged } from "./simulink-reading";

const INTEGER = /^(u?)int(8|16|32)$/;
/** Blocks that give only 0 and 1, which every type holds. */
const LOGICAL = ["Logic", "RelationalOperator", "Compare To Constant", "Compare To Zero"];

/** Undefined if the output is a double, or takes its type from other signals. */
function outputTypeOf(reading: Reading): string | undefined {
  const type = reading.text(["OutDataTypeStr", "OutDataTypeMode", "DataType"], "double").trim();
  return /^(double|auto|Inherit|Same as|Bus:|$)/.test(type) ? undefined : type;
}

function refuseType(reading: Reading, type: string): never {
  return reading.refuse(
    `Its output has the data type ${type}, but Tickloom computes in doubles.`,
    "Set the type to double. A Data Type Conversion after it can round to an integer type.",
  );
}

function noticeType(reading: Reading, type: string): void {
  reading.notice(
    `Its output has the data type ${type}. The blocks after it compute in doubles, and neither round nor overflow.`,
  );
}

/** The expression of a constant, as its block's data type makes it. */
export function typed(reading: Reading, value: string): string {
  const type = outputTypeOf(reading);
  if (type === undefined) return value;
  if (type === "boolean") return `double(${value} ~= 0)`;
  if (type !== "single" && !INTEGER.test(type)) refuseType(reading, type);
  noticeType(reading, type);
  return `double(${type}(${value}))`;
}

export function dataTypeConversion(reading: Reading): Plain {
  const type = outputTypeOf(reading);
  if (type === undefined) return unchanged();
  if (type === "boolean") return joiner("compare", 1, { relation: "!=", level: 0 });
  if (type === "single") {
    reading.notice("It converts to single precision. Here the signal keeps all its digits.");
    return unchanged();
  }
  const [, unsigned, bits] = INTEGER.exec(type) ?? refuseType(reading, type);
  requireSettings(reading, { ConvertRealWorld: "Real World Value (RWV)" });
  noticeType(reading, type);
  const span = Math.pow(2, Number(bits));
  const lower = unsigned ? 0 : -span / 2;
  const rounding = (name: string) => filter("function", { function: name });
  const round = chosen(reading, "RndMeth", "Zero", {
    Zero: rounding("trunc"),
    Floor: rounding("floor"),
    Ceiling: rounding("ceil"),
    Round: rounding("round"),
    Nearest: series({ half: filter("bias", { bias: 0.5 }), floor: rounding("floor") }),
  });
  if (reading.isOn("SaturateOnIntegerOverflow", true))
    return series({ round, limit: filter("saturation", { lower, upper: lower + span - 1 }) });
  return composite(
    1,
    {
      round: [round, "in1"],
      shift: [filter("bias", { bias: 0 - lower }), "round"],
      span: [source("constant", { value: span })],
      wrap: [joiner("function", 2, { function: "mod" }), "shift", "span"],
      back: [filter("bias", { bias: lower }), "wrap"],
    },
    "back",
  );
}

/** The mapping, for a block whose output type must not change its values. */
export function inDoubles(key: string, mapping: Mapping): Mapping {
  if (key === "Constant" || key === "DataTypeConversion" || LOGICAL.includes(key)) return mapping;
  return (reading) => {
    const type = outputTypeOf(reading);
    return type === undefined ? mapping(reading) : refuseType(reading, type);
  };
}
