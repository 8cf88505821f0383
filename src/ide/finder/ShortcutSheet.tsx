import "./finder.css";
import type { ReactNode } from "react";
import type { Command } from "../shell/command";
import { COMMAND_GROUPS, keyLabel, onThisKeyboard } from "../shell/commands";

type Section = [title: string, rows: [what: string, how: ReactNode][]];

const GESTURES: Section[] = [
  [
    "With the pointer",
    [
      ["Add a block", "Double-click the canvas"],
      ["Add a block, wired", "Drag from a port to nothing"],
      ["Connect two blocks", "Click one, Ctrl+click the other"],
      ["Branch a wire, copy a block", "Right-drag, Ctrl+drag"],
      ["Splice a block in", "Drop it on a wire"],
      ["Move a wire's segment", "Drag it"],
      ["Go inside a block", "Double-click it"],
      ["Pan", "Space+drag, middle button"],
      ["Run to here, break, ask why", "Right-click"],
    ],
  ],
  [
    "On the timeline",
    [
      ["Zoom in, out", "W, S, Ctrl+wheel"],
      ["Pan", "A, D"],
      ["Fit", "F"],
      ["From event to event", "←, →"],
      ["Measure", "Drag, Shift+←, Shift+→"],
    ],
  ],
];

export default function ShortcutSheet() {
  const keys = Object.entries(COMMAND_GROUPS).map(([title, commands]): Section => [
    title,
    Object.values<Command>(commands).flatMap((command) =>
      command.keys.length > 0 ? [[command.label, <kbd key="keys">{keyLabel(command)}</kbd>]] : [],
    ),
  ]);
  return (
    <div className="shortcuts" tabIndex={0} role="group" aria-label="All keys and gestures">
      <div>
        {[...keys, ...GESTURES]
          .filter(([, rows]) => rows.length > 0)
          .map(([title, rows]) => (
            <section key={title}>
              <h3 className="heading">{title}</h3>
              <dl>
                {rows.map(([what, how]) => (
                  <div key={what}>
                    <dt>{what}</dt>
                    <dd>{typeof how === "string" ? onThisKeyboard(how) : how}</dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
      </div>
    </div>
  );
}
