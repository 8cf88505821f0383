import { useSaving } from "./autosave";

export function SavingState() {
  const status = useSaving((saving) => saving.status);
  if (status === "refused" || status === "full") return <span className="saving error">Not saved</span>;
  return <span className="saving muted">{{ untouched: "", saving: "Saving", saved: "Saved" }[status]}</span>;
}
