import "./dialogs.css";
import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { lazy, Suspense } from "react";
import { CommandPalette } from "../finder/CommandPalette";
import { Find } from "../finder/Find";
import { showDialog, useDialog } from "./dialog-store";
import { IconButton } from "./IconButton";

const DIALOGS = {
  // People type into these two at once, so they come with the page.
  commands: { title: "Commands, blocks and files", Body: CommandPalette },
  find: { title: "Find in the model", Body: Find },
  shortcuts: { title: "Keys and gestures", Body: lazy(() => import("../finder/ShortcutSheet")) },
  gallery: { title: "Examples", Body: lazy(() => import("../gallery/Gallery")) },
  models: { title: "My models", Body: lazy(() => import("../files/MyModels")) },
  import: { title: "Import from TrueTime", Body: lazy(() => import("../import/ImportSheet")) },
};

export function Dialogs() {
  const shown = useDialog((state) => state.shown);
  if (!shown) return null;
  const { title, Body } = DIALOGS[shown];
  return (
    <Suspense>
      <Dialog.Root open onOpenChange={() => showDialog(undefined)}>
        <Dialog.Overlay className="sheet-veil" />
        <Dialog.Content className={`sheet sheet-${shown}`} aria-describedby={undefined}>
          <Dialog.Title>{title}</Dialog.Title>
          <Body />
          <IconButton label="Close" shortcut="Esc" icon={X} onClick={() => showDialog(undefined)} />
        </Dialog.Content>
      </Dialog.Root>
    </Suspense>
  );
}
