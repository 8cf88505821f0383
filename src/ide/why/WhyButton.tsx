import { askWhy, type Subject } from "./store";

export function WhyButton({ subject }: { subject: Subject }) {
  return (
    <button className="link" title="Show its chain of causes" onClick={() => askWhy(subject)}>
      Why?
    </button>
  );
}
