import { TriangleAlert } from "lucide-react";
import { useMemo } from "react";
import { SeedWatch } from "../../run/sweep/rows";
import { useDocument } from "../document/store";
import { useSaving } from "../files/autosave";
import { describeOrigin } from "./origin";
import type { Results } from "./results";

/** What the reader of these results must know. */
export function Caveats({ results }: { results: Results }) {
  const { rows, sweep, title, modelKey, warning } = results;
  const model = useDocument((state) => state.model);
  const key = useSaving((saving) => saving.key);
  const origin = useMemo(
    () => describeOrigin({ sweep, title, modelKey }, model, key),
    [sweep, title, modelKey, model, key],
  );
  const idleSeeds = useMemo(() => {
    const watch = new SeedWatch();
    for (const row of rows) watch.add(row);
    return watch.warning;
  }, [rows]);
  return (
    <div aria-live="polite">
      {[origin, warning, idleSeeds].filter(Boolean).map((text) => (
        <p key={text} className="line caveat">
          <TriangleAlert className="warning" /> {text}
        </p>
      ))}
    </div>
  );
}
