import type { Subject } from "../../run/why/question";
import { askWhy } from "./ask";

export function WhyButton({ subject }: { subject: Subject }) {
  return (
    <button className="link" title="Show its chain of causes" onClick={() => askWhy(subject)}>
      Why?
    </button>
  );
}
