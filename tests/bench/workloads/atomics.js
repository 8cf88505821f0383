// What DEVStone and PHOLD share.

/** With one kind of atomic V8 would inline the model's code into the engine, as it cannot in a real model. */
export const KINDS = 8;

export const atomic = (id, code, inputs, outputs, arg = {}) => ({
  id,
  type: "atomic",
  params: { code, arg, inputs, outputs },
});

export const wire = (from, to) => ({ from, to });

/** One file for each kind. `codeOf` must give each a state of its own shape. */
export const filesOfKinds = (stem, codeOf) =>
  Object.fromEntries(Array.from({ length: KINDS }, (_, kind) => [`${stem}${kind}.ts`, codeOf(kind)]));
