import { Link } from "lucide-react";
import { FILE_COMMANDS } from "./commands";

export function ShareButton() {
  return (
    <button className="button" title="Copy a link that holds the model" onClick={FILE_COMMANDS.share.perform}>
      <Link className="muted" />
      Share
    </button>
  );
}
