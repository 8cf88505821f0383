import { StepBack, StepForward } from "lucide-react";
import type { MouseEvent } from "react";
import { useRun } from "../run/store";
import { IconButton } from "../shell/IconButton";
import { step } from "./store";

const MODIFIERS = "with Shift an instant, with Alt one message";

export function StepControls() {
  const hasRun = useRun(({ progress }) => progress !== undefined && progress.status !== "invalid");
  const stepping =
    (direction: 1 | -1) =>
    ({ shiftKey, altKey }: MouseEvent) =>
      void step(direction, shiftKey ? "instant" : altKey ? "message" : "transition");
  return (
    <>
      <IconButton
        label="Step back"
        shortcut={`comma; ${MODIFIERS}`}
        icon={StepBack}
        disabled={!hasRun}
        onClick={stepping(-1)}
      />
      <IconButton label="Step" shortcut={`full stop; ${MODIFIERS}`} icon={StepForward} onClick={stepping(1)} />
    </>
  );
}
