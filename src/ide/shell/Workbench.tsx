import { type ReactNode, useEffect } from "react";
import { Group, Panel, Separator, useDefaultLayout, usePanelRef } from "react-resizable-panels";
import { ReplayProgress } from "../debugger/Banners";
import { DebugMenu } from "../debugger/menu";
import { Centre } from "./Centre";
import { BottomDock, LeftDock, RightDock } from "./docks";
import { preferences } from "./preferences";
import { type Side, useDrawer, useIsNarrow, useSides } from "./sides";

const SIZES = {
  left: { defaultSize: 240, minSize: 160, groupResizeBehavior: "preserve-pixel-size" },
  right: { defaultSize: 300, minSize: 240, groupResizeBehavior: "preserve-pixel-size" },
  bottom: { defaultSize: "44%", minSize: 96 },
} as const;

/** A panel that is collapsed by dragging it shut or by its button, which stay in step. */
function SidePanel({ side, children }: { side: Side; children: ReactNode }) {
  const panel = usePanelRef();
  const isOpen = useSides((sides) => sides[side]);
  useEffect(
    () =>
      useSides.subscribe((sides, before) => {
        if (sides[side] === before[side] || sides[side] !== panel.current?.isCollapsed()) return;
        if (sides[side]) panel.current.resize(SIZES[side].defaultSize);
        else panel.current.collapse();
      }),
    [panel, side],
  );
  return (
    <Panel
      id={side}
      panelRef={panel}
      collapsible
      onResize={({ inPixels }) => useSides.setState({ [side]: inPixels > 0 })}
      {...SIZES[side]}
    >
      {isOpen && children}
    </Panel>
  );
}

function DockedRow() {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: "columns",
    storage: preferences,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group orientation="horizontal" defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      <SidePanel side="left">
        <LeftDock />
      </SidePanel>
      <Separator className="splitter" aria-label="Width of the library" />
      <Panel id="centre" minSize={320}>
        <Centre />
      </Panel>
      <Separator className="splitter" aria-label="Width of the inspector" />
      <SidePanel side="right">
        <RightDock />
      </SidePanel>
    </Group>
  );
}

function NarrowRow() {
  const out = useDrawer((drawer) => drawer.out);
  return (
    <div className="narrow-row">
      <Centre />
      {out && <div className={`drawer ${out}`}>{out === "left" ? <LeftDock /> : <RightDock />}</div>}
    </div>
  );
}

export function Workbench() {
  const isNarrow = useIsNarrow();
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: "rows",
    storage: preferences,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <main className="workbench">
      <ReplayProgress />
      <DebugMenu />

      <Group orientation="vertical" defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
        <Panel id="top" minSize={120}>
          {isNarrow ? <NarrowRow /> : <DockedRow />}
        </Panel>
        <Separator className="splitter" aria-label="Height of the results" />
        <SidePanel side="bottom">
          <BottomDock />
        </SidePanel>
      </Group>
    </main>
  );
}
