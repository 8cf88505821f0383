import "./experiments.css";
import { useEffect } from "react";
import { useDocument } from "../document/store";
import { ResultsPane } from "./ResultsPane";
import { Setup } from "./Setup";
import { useVisit } from "./visit-store";
import { endVisit } from "./visiting";

export function Experiments() {
  // Experiments belong to the user's model, not to the copy that shows one of their runs.
  const isVisiting = useVisit(({ visit }) => visit !== undefined);
  const isAway = useDocument(({ isEdited }) => !isEdited) && isVisiting;
  useEffect(() => void (isAway && endVisit()), [isAway]);
  if (isAway) return null;
  return (
    <div className="experiments layer">
      <Setup />
      <ResultsPane />
    </div>
  );
}
