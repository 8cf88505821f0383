/** Why a text cannot go into the document at all, such as a name that is taken. The field keeps it, to be mended. */
export class Refusal {
  constructor(readonly message: string) {}
}

/** Moves the focus to a field whose text has been refused, if there is one: a run would silently go without it. */
export function focusRefusedField(): boolean {
  const field = document.querySelector<HTMLElement>(":is(.inspector, .experiments) [data-refused=true]");
  field?.focus();
  return field !== null;
}
