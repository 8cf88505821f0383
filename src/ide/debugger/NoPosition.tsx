import { useRun } from "../run/store";
import { locate, step, useDebugger } from "./store";

/** What a view of the debugger shows until it has a position. */
export function NoPosition({ what }: { what: string }) {
  const status = useRun(({ progress }) => progress?.status);
  const isReplaying = useDebugger((state) => state.isReplaying);
  if (isReplaying) return <p className="empty">Replaying up to the cursor…</p>;
  const [verb, act] =
    !status || status === "invalid" || status === "running"
      ? ["Step", () => void step(1, "transition")]
      : ["Replay", locate];
  return (
    <div className="empty">
      <p>
        <button className="link" aria-label={`${verb} to see ${what}`} onClick={act}>
          {verb}
        </button>{" "}
        to see {what}.
      </p>
    </div>
  );
}
