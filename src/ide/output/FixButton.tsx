import { useMemo } from "react";
import type { Fix } from "../../model/problem";
import { applyFix, fixed } from "../document/fixes";
import { useDocument } from "../document/store";

export function FixButton({ fix, className }: { fix: Fix; className: string }) {
  const model = useDocument((state) => state.model);
  const isPossible = useMemo(() => fixed(model, fix) !== undefined, [model, fix]);
  if (!isPossible) return null;
  return (
    <button className={className} onClick={() => applyFix(fix)}>
      {fix.label}
    </button>
  );
}
