import type { Json } from "./document";
import { unsealed, type Variables } from "./matlab-values";
import { ModelError } from "./problem";

/**
 * What a run's MATLAB workspaces answered while its model was checked, in order. Checking asks the same questions each
 * time, so with this the page can build the run's netlist without running any code.
 */
export type Transcript = ({ value: Json | undefined } | "fault")[];

/** The same workspace, adding its answers to the transcript. */
export function transcribing(variables: Variables, transcript: Transcript): Variables {
  function noted<Answer extends Json | undefined>(ask: () => Answer): Answer {
    const place = transcript.push("fault") - 1;
    const answer = ask();
    transcript[place] = { value: answer === undefined ? undefined : unsealed(answer) };
    return answer;
  }
  return {
    inner: () => transcribing(variables.inner(), transcript),
    define: (...args) => variables.define(...args),
    release: () => variables.release(),
    get: (name) => noted(() => variables.get(name)),
    namesIn: (expression) => noted(() => variables.namesIn(expression)),
    evaluate: (expression, form) => noted(() => variables.evaluate(expression, form)),
    run: (file) => noted(() => variables.run(file)),
  };
}

/** A workspace that gives the transcript's answers again. */
export function reciting(transcript: Transcript): Variables {
  let place = 0;
  function next(): Json | undefined {
    const answer = transcript.at(place++) ?? "fault";
    if (answer === "fault") throw new ModelError({ cause: "The run had no value for this." });
    return answer.value;
  }
  const variables: Variables = {
    inner: () => variables,
    define: () => undefined,
    release: () => undefined,
    get: next,
    namesIn: () => next() as string[],
    evaluate: () => next() as Json,
    run: () => next() as string[],
  };
  return variables;
}
