import "./files.css";
import { Info, TriangleAlert, X } from "lucide-react";
import { IconButton } from "../shell/IconButton";
import { type Announcement, dismiss, useAnnouncements } from "./announcing";

function Banner({ announcement }: { announcement: Announcement }) {
  const { text, isWarning, copyable, action } = announcement;
  return (
    <div className={isWarning ? "notice news warns" : "notice news"} role={isWarning ? "alert" : undefined}>
      {isWarning ? <TriangleAlert className="warning" /> : <Info className="muted" />}
      <p>
        {text}{" "}
        {action && (
          <button className="link" onClick={action.perform}>
            {action.label}
          </button>
        )}
      </p>
      {copyable && (
        <input className="input mono" aria-label="Link" readOnly value={copyable} onFocus={(e) => e.target.select()} />
      )}
      <IconButton label="Dismiss" icon={X} onClick={() => dismiss((other) => other === announcement)} />
    </div>
  );
}

export function Announcements() {
  const announcements = useAnnouncements();
  return (
    <div aria-live="polite">
      {announcements.map((announcement) => (
        <Banner key={announcement.text} announcement={announcement} />
      ))}
    </div>
  );
}
