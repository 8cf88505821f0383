export interface PrimitiveHelp {
  name: string;
  /** Each way to call it, with what that does. */
  forms: { call: string; text: string }[];
}

const MEMBER = /\/\*\* (.*) \*\/\s+(\w+)(?:<.*>)?\(([^;]*)\): [^;]*;/g;
const ONLY_IN_TYPESCRIPT = ["parameter", "stop", "stamp", "reached", "attachOutcomeHandler", "getOutcome"];

/** Where MATLAB's results are not TypeScript's. */
const OWN_FORMS: Record<string, PrimitiveHelp["forms"][number] | undefined> = {
  ttGetMsg: {
    call: "[data, signalPower] = ttGetMsg(network)",
    text: "Takes the oldest message that has been delivered, or gives [] if there is none. The network may be left out.",
  },
  ttTryFetch: {
    call: "message = ttTryFetch(mailbox)",
    text: "Takes the oldest message, or gives [] if there is none.",
  },
  ttTryPost: {
    call: "ok = ttTryPost(mailbox, message)",
    text: "Adds a message and gives 1, or 0 if the mailbox is full.",
  },
};

function namesOf(parameters: string): string {
  const outermost = parameters.replace(/\(.*\)|\[[^\]]*\]/g, "");
  return Array.from(outermost.matchAll(/(\w+)\??:/g), ([, name]) => name).join(", ");
}

/** The primitives as MATLAB code has them, read from the text of the kernel's API, so that the two cannot drift apart. */
export function primitivesIn(api: string): PrimitiveHelp[] {
  const forms = new Map<string, PrimitiveHelp["forms"]>();
  for (const [, comment, member, parameters] of api.slice(api.indexOf("export interface Kernel ")).matchAll(MEMBER)) {
    if (ONLY_IN_TYPESCRIPT.includes(member)) continue;
    const name = `tt${member[0].toUpperCase()}${member.slice(1)}`;
    const text = comment.replace(/ (Write `yield|Not for generators).*/, "");
    forms.set(name, [...(forms.get(name) ?? []), OWN_FORMS[name] ?? { call: `${name}(${namesOf(parameters)})`, text }]);
  }
  return Array.from(forms, ([name, found]) => ({ name, forms: found }));
}
