import { Matlab } from "../../src/matlab";
import { asMatrix, Cell, Matrix, Struct } from "../../src/matlab/values";

/** A session over these files, by name with ".m". It keeps what is printed, the warnings and the generated code. */
export function session(files = {}, primitives = {}) {
  const log = { printed: "", warnings: [], generated: [] };
  const matlab = new Matlab({
    find: (name) => (Object.hasOwn(files, `${name}.m`) ? { file: `${name}.m`, text: files[`${name}.m`] } : undefined),
    primitive: (name) => (Object.hasOwn(primitives, name) ? primitives[name] : undefined),
    evaluate(code, file) {
      log.generated.push(code);
      return (0, eval)(`${code}\n//# sourceURL=model:///${file}`);
    },
    print: (text) => (log.printed += text),
    warn: (text) => log.warnings.push(text),
  });
  return Object.assign(log, { matlab });
}

/** A row as a list, any other matrix as a list of rows, a cell as `{ cell }`, a struct as an object or a list of them. */
export function plain(value) {
  const shaped = ({ rows, columns }, at) => {
    const all = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) => at(column * rows + row)),
    );
    return rows === 1 ? all[0] : all;
  };
  if (value instanceof Cell) return { cell: shaped(value, (at) => plain(value.items[at])) };
  if (value instanceof Struct) {
    const element = (at) => Object.fromEntries(value.fields.map((field) => [field, plain(value.get(field, at))]));
    return value.rows * value.columns === 1 ? element(0) : shaped(value, element);
  }
  if (!(value instanceof Matrix)) return value;
  const { real, imaginary } = asMatrix(value);
  const element = (at) => (imaginary ? { re: real[at], im: imaginary[at] } : real[at]);
  return real.length === 1 ? element(0) : shaped(value, element);
}

/** The value of an expression, as it is. */
export const evaluate = (expression, files = {}) => session(files).matlab.base.evaluate(expression);

/** Runs a script, main.m. `get` gives a variable or an expression afterwards, made plain. */
export function run(code, files = {}, primitives = {}) {
  const result = session(files, primitives);
  result.matlab.base.run(code, "main.m");
  return Object.assign(result, { get: (expression) => plain(result.matlab.base.evaluate(expression)) });
}
