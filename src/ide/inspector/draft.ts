import { type ChangeEvent, type KeyboardEvent, useEffect, useEffectEvent, useRef, useState } from "react";
import { Refusal } from "./refusal";

/** The props of a text control in which what is typed takes effect at Enter, or on leaving it. Esc drops it. */
export function useDraft(text: string, onCommit: (text: string) => Refusal | void, takesLineBreaks = false) {
  const [draft, setDraft] = useState<string>();
  const [refusal, setRefusal] = useState<Refusal>();
  // A field that its own commit takes away still has the draft as it goes.
  const isTaken = useRef(false);

  function commit(): void {
    if (isTaken.current) return;
    const refused = draft === undefined || draft === text ? undefined : onCommit(draft);
    setRefusal(refused instanceof Refusal ? refused : undefined);
    isTaken.current = !(refused instanceof Refusal);
    if (isTaken.current) setDraft(undefined);
  }

  // A field that goes away, because another block is chosen, gets no blur.
  const commitOnLeaving = useEffectEvent(commit);
  useEffect(() => () => commitOnLeaving(), []);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && !takesLineBreaks && !event.shiftKey) {
      event.preventDefault();
      commit();
    } else if (event.key === "Escape") {
      setDraft(undefined);
      setRefusal(undefined);
    }
  }

  const control = {
    value: draft ?? text,
    "data-refused": refusal !== undefined,
    spellCheck: false,
    autoComplete: "off",
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => {
      isTaken.current = false;
      setDraft(target.value);
    },
    onBlur: commit,
    onKeyDown,
  };
  return { control, refusal };
}
