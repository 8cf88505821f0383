import "./export.css";
import { Download } from "lucide-react";
import { DropdownMenu as Menu } from "radix-ui";
import { saveCsv, saveFigure } from "./saving";
import type { Figure } from "./svg";
import type { Table } from "./track-table";

interface FigureProps {
  /** For the file, after the model's name. */
  name: string;
  figure: () => Figure | Promise<Figure>;
}

export function MenuItem({
  label,
  keys,
  ...rest
}: {
  label: string;
  keys?: string;
  disabled?: boolean;
  onSelect: () => void;
}) {
  return (
    <Menu.Item className="row-button" {...rest}>
      <span className="ellipsis spacer">{label}</span>
      {keys && <span className="muted">{keys}</span>}
    </Menu.Item>
  );
}

export function FigureItems({ name, figure }: FigureProps) {
  return (["svg", "png"] as const).map((format) => (
    <MenuItem
      key={format}
      label={`Download as ${format.toUpperCase()}`}
      onSelect={() => void saveFigure(name, format, figure)}
    />
  ));
}

/** A button that offers a picture as SVG and PNG, and its numbers, if it has any, as CSV. */
export function ExportMenu({ label, name, figure, table }: FigureProps & { label: string; table?: () => Table }) {
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button icon export" aria-label={label} title={label}>
        <Download />
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content className="menu" align="end" sideOffset={4} collisionPadding={8}>
          <FigureItems name={name} figure={figure} />
          {table && <MenuItem label="Download as CSV" onSelect={() => saveCsv(name, table())} />}
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}
