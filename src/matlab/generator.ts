// Makes one JavaScript statement of each MATLAB statement, on the same line. Whatever else a function needs is done in
// its list of parameters, where the debugger does not stop.

import { Names } from "./analysis";
import { ExpressionGenerator, type Linker, type Slots } from "./expression-generator";
import {
  type Branch,
  type Definition,
  type Expression,
  IGNORED,
  type Program,
  type Reference,
  type Statement,
  unsupportedSyntax,
} from "./syntax";

export interface ProgramLinker extends Linker {
  /** Whether other code may reach the variables of a function with these names, so that they must be kept by name. */
  isOpen(names: Names): boolean;
}

type Of<Kind> = Extract<Statement, { kind: Kind }>;

class Output {
  code = "";
  private line = 1;

  write(line: number, code: string): void {
    this.code += "\n".repeat(Math.max(line - this.line, 0)) + code;
    this.line = Math.max(line, this.line);
  }
}

/** It knows a function's nested functions before any other of their names. */
function withNested(linker: Linker, { nested }: Names): Linker {
  const places = new Map([...nested.keys()].map(({ name }, at) => [name, at]));
  return {
    constant: (value) => linker.constant(value),
    callee: (name, slots) => (places.has(name) ? `g${places.get(name)}` : linker.callee(name, slots)),
  };
}

class BodyGenerator extends ExpressionGenerator {
  private readonly pieces: [line: number, code: string][] = [];
  /** Its own, each with its name in JavaScript. */
  private readonly variables: Map<string, string>;
  private tryDepth = 0;

  constructor(
    linker: Linker,
    private readonly names: Names,
    private readonly isOpen: boolean,
    private readonly definition?: Definition,
    /** The variables of the function that this one is nested in. */
    outer?: Slots,
  ) {
    const kept = new Set([...(definition?.inputs ?? []), ...(definition?.outputs ?? []), ...names.declared, "ans"]);
    const own = [...new Set([...names.variables, ...(isOpen ? names.read.keys() : []), "ans"])].filter(
      (name) => kept.has(name) || !outer?.has(name),
    );
    const variables = new Map(own.map((name, at) => [name, `${outer ? "w" : "v"}${at}`]));
    const slots = new Map(outer);
    for (const [name, variable] of variables)
      slots.set(name, `${variable}${isOpen ? ".box.value" : names.declared.has(name) ? ".value" : ""}`);
    super(withNested(linker, names), slots, definition !== undefined);
    this.variables = variables;
  }

  writeFunction(
    output: Pick<Output, "write">,
    body: readonly Statement[],
    line: number,
    lastLine: number,
    name = "",
  ): void {
    [...this.names.nested.keys()].forEach((nested, at) =>
      this.emit(line, `var g${at}=u.nested(${this.constant(nested)},h${at});`),
    );
    this.block(body);
    if (this.definition?.outputs.length) this.emit(lastLine, this.exit());
    output.write(line, `function ${name}(${this.parameters()}){`);
    for (const [at, code] of this.pieces) output.write(at, code);
    output.write(lastLine, "}");
  }

  expressionFunction(node: Expression): string {
    const value = this.values(node, "n");
    return `(${this.parameters()})=>${value}`;
  }

  private parameters(): string {
    const inputs = this.definition?.inputs ?? [];
    const variables = [...this.variables].map(([name, variable]) => {
      const input = inputs.includes(name) ? this.input(inputs, inputs.indexOf(name)) : undefined;
      if (this.isOpen) return `${variable}=s.variable(${this.constant(name)}${input ? `,${input}` : ""})`;
      if (this.names.declared.has(name)) return `${variable}=r.box(${input ?? ""})`;
      return input ? `${variable}=${input}` : variable;
    });
    return ["a,n,f", ...(this.isOpen ? ["s=u.scope(a,n)"] : []), ...variables, ...this.temporaries()].join();
  }

  private emit(line: number, code: string): void {
    this.pieces.push([line, code]);
  }

  private slot(name: string): string {
    return this.slots.get(name) ?? this.temporary();
  }

  /** Whether the variable ends with the call, and no other code can reach it. */
  private isPrivate(name: string): boolean {
    return this.variables.has(name) && !this.isOpen && !this.names.declared.has(name) && this.names.nested.size === 0;
  }

  private exit(): string {
    const outputs = this.definition?.outputs ?? [];
    // A global or a persistent keeps its value, so that cannot be handed over.
    const values = outputs.map((name) => (this.isPrivate(name) ? this.slot(name) : `r.share(${this.slot(name)})`));
    return outputs.length > 0 ? `return f.results(n,[${values.join()}]);` : "return;";
  }

  private shown(name: string): string {
    return `u.show(${this.constant(name)},${this.slot(name)})`;
  }

  private block(statements: readonly Statement[]): void {
    for (const statement of statements) this.withOwnTemporaries(() => this.statement(statement));
  }

  private body(line: number, head: string, statements: readonly Statement[]): void {
    this.emit(line, `${head}{`);
    this.block(statements);
    this.emit(line, "}");
  }

  private branches(branches: readonly Branch[], testOf: (test: Expression) => string, isOpened = false): void {
    branches.forEach(({ line, test, body }, at) =>
      this.body(line, `${at > 0 || isOpened ? "else " : ""}${test ? `if(${testOf(test)})` : ""}`, body),
    );
  }

  private statement(statement: Statement): void {
    const { line } = statement;
    switch (statement.kind) {
      case "expression":
        return this.emit(line, `${this.expressionStatement(statement)};`);
      case "assignment": {
        const printed = statement.prints ? statement.targets.filter(({ name }) => name !== IGNORED) : [];
        return this.emit(
          line,
          `${[this.assignment(statement), ...printed.map(({ name }) => this.shown(name))].join()};`,
        );
      }
      case "if":
        return this.branches(statement.branches, (test) => this.condition(test));
      case "switch": {
        const subject = this.temporary();
        this.emit(line, `if(${subject}=r.subject(${this.value(statement.subject)}),false){}`);
        return this.branches(statement.branches, (test) => `r.matches(${subject},${this.value(test)})`, true);
      }
      case "for": {
        const [sequence, place, slot] = [this.temporary(), this.temporary(), this.slot(statement.name)];
        let { values } = statement;
        while (values.kind === "group") values = values.inner;
        const source =
          values.kind === "range" ? `r.steps(${this.bounds(values)})` : `r.columnsOf(${this.value(values)})`;
        const start = `${sequence}=${source},${place}=0,${slot}=r.EMPTY`;
        return this.body(
          line,
          `for(${start};${place}<${sequence}.count&&(${slot}=${sequence}.at(${place}++),true);)`,
          statement.body,
        );
      }
      case "while":
        return this.body(line, `while(${this.condition(statement.test)})`, statement.body);
      case "try": {
        const { name, handler } = statement;
        this.tryDepth++;
        this.body(line, "try", statement.body);
        this.tryDepth--;
        this.emit(handler.line, `catch(e){${name ? `${this.slot(name)}=` : ""}u.caught(e);`);
        this.block(handler.body);
        return this.emit(line, "}");
      }
      case "global":
      case "persistent": {
        const holder = statement.kind === "global" ? "u.global" : "f.persistent";
        const links = statement.names.map((name) => {
          const box = `${this.variables.get(name)}${this.isOpen ? ".box" : ""}`;
          return `${box}=${holder}(${this.constant(name)},${box})`;
        });
        return this.emit(line, `${links.join()};`);
      }
      case "function":
        return this.nestedFunction(statement.definition);
      case "return":
        return this.emit(line, this.exit());
      case "break":
      case "continue":
        return this.emit(line, `${statement.kind};`);
    }
  }

  private nestedFunction(definition: Definition): void {
    const { nested } = this.names;
    const { body, line, lastLine } = definition;
    const generator = new BodyGenerator(this.linker, nested.get(definition) as Names, false, definition, this.slots);
    const name = `h${[...nested.keys()].indexOf(definition)}`;
    generator.writeFunction({ write: (at, code) => this.emit(at, code) }, body, line, lastLine, name);
  }

  private expressionStatement({ value, prints }: Of<"expression">): string {
    const answer = this.slot("ans");
    const result = this.temporary();
    const computed = `(${result}=u.answer(${this.values(value, "0")},${prints}))===void 0||(${answer}=${result})`;
    if (value.kind !== "reference" || value.suffixes.length > 0 || !this.slots.has(value.name)) return computed;
    // A variable by itself is shown under its own name, and leaves `ans` alone.
    return `${this.slot(value.name)}===void 0?${computed}:${prints ? this.shown(value.name) : 0}`;
  }

  /** The steps to the part of a variable that is assigned. */
  private path({ name, suffixes }: Reference): string[] {
    const steps: string[] = [];
    const held: string[] = [];
    for (const suffix of suffixes) {
      if (suffix.kind === "field" || suffix.kind === "dynamicField") {
        steps.push(this.field(suffix));
        continue;
      }
      const args = this.subscripts(suffix.args, () => {
        while (held.length < steps.length) {
          const temporary = this.temporary();
          steps[held.length] = `${temporary}=${steps[held.length]}`;
          held.push(temporary);
        }
        return `r.peek([${held.join()}],${this.slot(name)})`;
      });
      steps.push(`r.${suffix.kind}(${args})`);
    }
    return steps;
  }

  private assignment({ targets, value, isBracketed }: Of<"assignment">): string {
    if (isBracketed) return this.multipleAssignment(targets, value);
    const [target] = targets;
    const slot = this.slot(target.name);
    const last = target.suffixes.at(-1);
    // After a failed call, nothing may be left that can see the variable half changed.
    const moved = !last && this.tryDepth === 0 && this.isPrivate(target.name) && this.givingAway(target.name, value);
    if (moved) return `${slot}=${moved}`;
    const deletes =
      last?.kind === "parentheses" &&
      ((value.kind === "matrix" && value.rows.length === 0) || (value.kind === "text" && value.value === ""));
    const code = deletes ? "void 0" : value.kind === "reference" ? this.single(value, "r.first") : this.value(value);
    if (!last) return `${slot}=${code}`;
    // The variable is read last, since the right side may assign it.
    if (target.suffixes.length === 1 && last.kind === "field")
      return `${slot}=r.withField(${code},${this.field(last)},${slot})`;
    if (target.suffixes.length === 1 && last.kind === "parentheses" && !deletes)
      return `${slot}=r.withElements(${code},${this.subscripts(last.args, () => `${slot}??r.EMPTY`)},${slot})`;
    return `${slot}=r.assign(${code},[${this.path(target).join()}],${slot})`;
  }

  private multipleAssignment(targets: readonly Reference[], value: Expression): string {
    const results = this.temporary();
    const [before, counts, after]: string[][] = [[], [], []];
    for (const target of targets) {
      const slot = this.slot(target.name);
      if (target.suffixes.length === 0) {
        counts.push("1");
        after.push(`${slot}=${results}.shift()`);
        continue;
      }
      const paths = this.temporary();
      before.push(`${paths}=r.pathsOf([${this.path(target).join()}],${slot})`);
      counts.push(`${paths}.length`);
      after.push(`${slot}=r.assignEach(${results},${paths},${slot})`);
    }
    const wanted = before.length > 0 ? `r.sum([${counts.join()}])` : String(counts.length);
    return [...before, `${results}=r.results(${this.values(value, wanted)},${wanted})`, ...after].join();
  }
}

/** A function of (r, k, u, define), which calls `define` with the script's body and then each function's. */
export function generateProgram({ body, functions }: Program, file: string | undefined, linker: ProgramLinker): string {
  const output = new Output();
  output.write(1, "(function(r,k,u,d,_=d([");
  const script = new BodyGenerator(linker, new Names(file).addStatements(body), true);
  script.writeFunction(output, body, 1, 1);
  for (const definition of functions) {
    const names = Names.ofFunction(definition, file);
    for (const [{ line }, inner] of names.nested) {
      if (!linker.isOpen(inner)) continue;
      throw unsupportedSyntax(
        file,
        line,
        "A nested function that runs a script, or reaches variables by their names, is not supported.",
        "Move it after the other's end, and pass it the variables that it needs.",
      );
    }
    output.write(definition.line, ",");
    new BodyGenerator(linker, names, linker.isOpen(names), definition).writeFunction(
      output,
      definition.body,
      definition.line,
      definition.lastLine,
    );
  }
  return `${output.code}])){})`;
}

/** The same, for a script that returns the value of one expression. */
export function generateExpression(node: Expression, linker: Linker): string {
  const code = new BodyGenerator(linker, new Names(undefined).addExpression(node), true).expressionFunction(node);
  return `(function(r,k,u,d,_=d([${code}])){})`;
}
