import "./output.css";
import { CircleAlert, Copy, TriangleAlert } from "lucide-react";
import { outlineAt } from "../../compile/outline";
import { removeWires } from "../../model/edits";
import { formatPlace, formatProblem, isError, type Problem } from "../../model/problem";
import { applyEdit, useDocument } from "../document/store";
import { useProblems } from "../run/store";
import { IconButton } from "../shell/IconButton";
import { revealProblem } from "../shell/navigation";
import { FixButton } from "./FixButton";

function removeWire({ from, to, within }: NonNullable<Problem["wire"]>): void {
  const { ref } = outlineAt(useDocument.getState().model, within);
  applyEdit(removeWires(ref, (wire) => wire.from === from && wire.to === to));
}

function ProblemRow({ found }: { found: Problem }) {
  const { cause, cure, wire, fix } = found;
  return (
    <li>
      <button className="row-button" onClick={() => revealProblem(found)}>
        {isError(found) ? (
          <CircleAlert className="error" aria-label="Error" />
        ) : (
          <TriangleAlert className="warning" aria-label="Warning" />
        )}
        <span>
          <span className="place mono">{formatPlace(found) || "Model"}</span> {cause}{" "}
          <span className="muted">{cure}</span>
        </span>
      </button>
      {fix && <FixButton fix={fix} className="button outlined" />}
      {wire && (
        <button className="button outlined" onClick={() => removeWire(wire)}>
          Remove the wire
        </button>
      )}
      <IconButton
        label="Copy as text"
        icon={Copy}
        onClick={() => void navigator.clipboard.writeText(formatProblem(found))}
      />
    </li>
  );
}

export function ProblemList() {
  const problems = useProblems();
  if (problems.length === 0) return <p className="empty">No problems.</p>;
  return (
    <ul className="problems scroll" aria-label="Problems">
      {problems.map((found, index) => (
        <ProblemRow key={index} found={found} />
      ))}
    </ul>
  );
}
