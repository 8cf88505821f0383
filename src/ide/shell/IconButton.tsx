import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

interface Props extends ComponentProps<"button"> {
  label: string;
  icon: LucideIcon;
  shortcut?: string;
}

export function IconButton({ label, icon: Icon, shortcut, ...rest }: Props) {
  return (
    <button className="button icon" aria-label={label} title={shortcut ? `${label} (${shortcut})` : label} {...rest}>
      <Icon />
    </button>
  );
}
