import { defineBlock } from "../define";
import { count } from "../params";
import { COMPUTED_OUT, numbered } from "../ports";
import { formula, sumOf, type Term } from "../terms";

/** Not whole if the matrix does not fit the vector. */
const widthOfProduct = (vector: number, matrix: number) => (matrix <= 1 ? vector : matrix / vector);

function times(vector: Term[], matrix: Term[]): Term[] {
  if (matrix.length === 1) return vector.map((u) => formula`${matrix[0]} * ${u}`);
  const rows = matrix.length / vector.length;
  const products = (row: number) => vector.map((u, column) => formula`${matrix[column * rows + row]} * ${u}`);
  return Array.from({ length: rows }, (_, row) => sumOf(products(row)));
}

export default defineBlock({
  type: "matrixProduct",
  title: "Matrix product",
  category: "Arithmetic",
  keywords: ["matrix multiply", "dot product", "inner product", "quadratic form"],
  icon: "M7 4H4V20H7M17 4H20V20H17M9 9L15 15M15 9L9 15",
  help: "in1 · in2 · …, where the last input is a column, and each other one a scalar or a matrix laid out column by column. Two equally wide vectors give their inner product.",
  idStem: "product",
  params: { inputs: count({ label: "Inputs", help: "How many factors there are.", default: 2, min: 1 }) },
  ports: ({ inputs }) => ({ inputs: numbered("in", inputs, "signal"), outputs: COMPUTED_OUT }),
  face: () => ({ kind: "text", text: "A·x" }),
  widths: (_, inputs) => [Math.ceil(inputs.reduceRight(widthOfProduct, 1))],
  checkWidths(_, inputs) {
    const fits = (_: number, port: number) => Number.isInteger(inputs.slice(port).reduceRight(widthOfProduct, 1));
    if (inputs.every(fits)) return undefined;
    return {
      cause: `Factors of the widths ${inputs.join(", ")} cannot be multiplied.`,
      cure: "Give each matrix as many columns as the vector after it has elements.",
    };
  },
  compute: ({ inputs }, builder) => [
    Array.from({ length: inputs }, (_, port) => builder.input(port)).reduceRight(times),
  ],
});
