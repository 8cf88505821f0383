import { downloadModel } from "../shell/opening";
import { useSaving } from "./autosave";

const WORDS = {
  untouched: "",
  saving: "Saving",
  saved: "Saved",
  refused: "The browser refuses to save.",
  full: "The browser's store is full.",
};

export function SavingState() {
  const status = useSaving((saving) => saving.status);
  if (status !== "refused" && status !== "full") return <span className="saving muted">{WORDS[status]}</span>;
  return (
    <span className="error" role="alert">
      {WORDS[status]}{" "}
      <button className="link" onClick={downloadModel}>
        Download
      </button>
    </span>
  );
}
