/**
 * A value that comes from the model file or from the user's own code, whose type only the user knows. Code may use it
 * as it is, or give it a type.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- `unknown` would make every short script cast.
export type UserValue = any;
