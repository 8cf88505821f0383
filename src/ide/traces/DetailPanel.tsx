import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../shell/IconButton";
import { chooseRow } from "./view";

/** The panel under the tracks that tells of what is chosen. */
export function DetailPanel({ label, children }: { label: string; children: ReactNode }) {
  return (
    <section className="detail" aria-label={label} onPointerDown={(event) => event.stopPropagation()}>
      <div className="spacer">{children}</div>
      <IconButton label="Close the details" icon={X} onClick={() => chooseRow(undefined)} />
    </section>
  );
}
