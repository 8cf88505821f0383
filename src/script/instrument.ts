import { type Expression, type Node, parse, type Statement } from "acorn";
import { simple as walk } from "acorn-walk";

/** The function that instrumented code calls, with a line's number and perhaps a value to pass through. */
export const PASS = "__tickloomPass";

const SIMPLE = new Set(["ExpressionStatement", "VariableDeclaration", "ReturnStatement", "ThrowStatement"]);
const RUNS_NOTHING = new Set(["FunctionDeclaration", "EmptyStatement"]);

/** Has a function expression report each statement that it begins, and each line that it yields at. Lines stay where they are. */
export function instrument(
  code: string,
  numberOf: (line: number, lastLine: number) => number,
  isGenerated = false,
): string {
  /** At one place, what ends comes first, the innermost first; and then what begins, the outermost first. */
  const insertions: { at: number; text: string; order: number }[] = [];

  /** A statement stands for all its lines, unless it holds others that speak for themselves. */
  function call({ type, loc, start, end }: Node): string {
    const line = loc?.start.line ?? 1;
    const isSimple = SIMPLE.has(type) && !/=>|function|\)\s*\{/.test(code.slice(start, end));
    return `${PASS}(${numberOf(line, isSimple ? (loc?.end.line ?? line) : line)}`;
  }

  function wrap(node: Node, before: string, after: string): void {
    const size = node.end - node.start;
    insertions.push({ at: node.start, text: before, order: code.length - size });
    if (after) insertions.push({ at: node.end, text: after, order: size - code.length - 1 });
  }
  function statements(list: readonly Statement[]): void {
    for (const statement of list) {
      if (!RUNS_NOTHING.has(statement.type) && !("directive" in statement)) wrap(statement, `${call(statement)});`, "");
    }
  }
  function lone(body: Statement | null | undefined): void {
    if (body && body.type !== "BlockStatement") wrap(body, `{${call(body)});`, "}");
  }
  const value = (expression: Expression, line: Node) => wrap(expression, `${call(line)},(`, "))");
  const loop = ({ body }: { body: Statement }) => lone(body);

  const program = parse(code, { ecmaVersion: "latest", locations: true });
  // The return that ends a function made from MATLAB is no line of the user's.
  if (isGenerated)
    walk(program, {
      FunctionExpression: ({ body: { body } }) => body.at(-1)?.type === "ReturnStatement" && body.pop(),
    });
  walk(program, {
    BlockStatement: ({ body }) => statements(body),
    SwitchCase: ({ consequent }) => statements(consequent),
    IfStatement: ({ consequent, alternate }) => [consequent, alternate].forEach(lone),
    ForStatement: loop,
    ForInStatement: loop,
    ForOfStatement: loop,
    WhileStatement: loop,
    DoWhileStatement: loop,
    ArrowFunctionExpression({ body }) {
      if (body.type !== "BlockStatement") wrap(body, `(${call(body)}),`, ")");
    },
    // Again after its argument, which may have called code elsewhere.
    YieldExpression(node) {
      if (node.argument) value(node.argument, node);
    },
  });

  let [result, taken] = ["", 0];
  for (const { at, text } of insertions.sort((a, b) => a.at - b.at || a.order - b.order)) {
    result += code.slice(taken, at) + text;
    taken = at;
  }
  return result + code.slice(taken);
}
