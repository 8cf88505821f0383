import { FlaskConical } from "lucide-react";
import { formatDuration } from "../../text/quantities";
import { useDocument } from "../document/store";
import { plainText } from "../inspector/field-text";
import { useVisit } from "./visit-store";
import { endVisit } from "./visiting";

export function VisitBanner() {
  const visit = useVisit((state) => state.visit);
  const isEdited = useDocument((state) => state.isEdited);
  const isForeign = useDocument((state) => state.isForeign);
  const stopTime = useDocument((state) => state.stopTime);
  if (!visit) return null;
  const { results, row } = visit;
  const settings = [
    ...results.heading.parameters.map((name, axis) => `${name} = ${plainText(row.values[axis]).replace(/^=/, "")}`),
    `seed ${row.seed}`,
    ...(stopTime === undefined ? [] : [`until ${formatDuration(stopTime)}`]),
  ];
  return (
    <section className="notice news" aria-label="The open run">
      <FlaskConical className="muted" />
      <p>
        <strong>
          Run {row.index + 1} of “{results.title}”
        </strong>
        : {settings.join(", ")}.{" "}
        <span className={isEdited ? "warning" : "muted"}>
          {isEdited
            ? "You have edited this copy, so it is now a model of its own in My models."
            : "This is a copy of the model as it was swept."}
          {isForeign && " It came from outside, so it waits until you press Run."}
        </span>
      </p>
      <button className="button outlined" onClick={() => void endVisit()}>
        Back to the experiment
      </button>
    </section>
  );
}
