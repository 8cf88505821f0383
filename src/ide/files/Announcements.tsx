import "./announcements.css";
import { Info, TriangleAlert, X } from "lucide-react";
import { IconButton } from "../shell/IconButton";
import { type Announcement, dismiss, useAnnouncements } from "./announcing";
import { useSaving } from "./autosave";
import { downloadModel } from "./downloading";

/** It cannot be dismissed, and goes once saving works again. */
function Unsaved() {
  const status = useSaving((saving) => saving.status);
  if (status !== "refused" && status !== "full") return null;
  return (
    <div className="notice" role="alert">
      <TriangleAlert className="error" />
      <p>
        {status === "full"
          ? "The browser's store is full, so your changes are not saved. Deleting in My models makes room. "
          : "The browser refuses to save, so your changes last only as long as this page. "}
        <button className="link" onClick={downloadModel}>
          Download the model
        </button>
      </p>
    </div>
  );
}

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
      <Unsaved />
      {announcements.map((announcement) => (
        <Banner key={announcement.text} announcement={announcement} />
      ))}
    </div>
  );
}
