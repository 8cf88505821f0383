import type { ModelDocument } from "../../model/document";
import { entryOf, stampOf, type StoredModel, writeStored } from "../document/storage";
import { newId } from "../document/store";
import { conflictName, leaveInJournal, strikeFromJournal } from "./journal";

export type SavingStatus = "untouched" | "saving" | "saved" | "refused" | "full";

interface Listeners {
  onStatus: (saver: Saver) => void;
  /** The model has moved to a key of its own, under this name. */
  onConflict: (saver: Saver, name: string) => void;
}

/** Keeps one open model in the store, a write at a time. It finishes its work even if another model is opened. */
export class Saver {
  status: SavingStatus;
  /** The latest edit, until the store has it. */
  unsaved: { model: ModelDocument; isForeign: boolean } | undefined;
  /** Of the entry that this tab last read or wrote, and of any that it is writing. */
  seen: string[] = [];
  private isMilestone = true;
  private isInJournal = false;
  private writing: Promise<void> | undefined;
  private readonly journalName = newId();

  constructor(
    public key: string,
    stored: StoredModel | undefined,
    private readonly listeners: Listeners,
  ) {
    this.status = stored ? "saved" : "untouched";
    if (stored) this.acknowledge(stored);
  }

  /** The tab now shows this entry. */
  acknowledge(stored: StoredModel): void {
    this.seen = [stampOf(stored)];
    this.isMilestone = true;
  }

  save(model: ModelDocument, isForeign: boolean): void {
    this.unsaved = { model, isForeign };
    if (this.status === "untouched" || this.status === "saved") this.report("saving");
    this.writing ??= this.writeAll();
  }

  async finish(): Promise<void> {
    await this.writing;
  }

  /** For a page that may be gone in a moment. Says whether the work is safe. */
  secure(): boolean {
    if (!this.unsaved) return true;
    const entry = entryOf(this.unsaved.model, this.unsaved.isForeign);
    const isTaken = leaveInJournal(this.journalName, { key: this.key, entry, seen: this.seen });
    this.isInJournal ||= isTaken;
    return isTaken && this.status === "saving";
  }

  report(status: SavingStatus): void {
    this.status = status;
    this.listeners.onStatus(this);
  }

  private async writeAll(): Promise<void> {
    let status: SavingStatus = "saved";
    try {
      while (this.unsaved) await this.write(this.unsaved);
      if (this.isInJournal) strikeFromJournal(this.journalName);
      this.isInJournal = false;
    } catch (error) {
      status = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
    }
    this.writing = undefined;
    this.report(status);
  }

  private async write(edit: NonNullable<Saver["unsaved"]>): Promise<void> {
    const entry = entryOf(edit.model, edit.isForeign);
    this.seen = [...this.seen, stampOf(entry)];
    // The journal must know of this write too, or it would take it for another tab's.
    if (this.isInJournal) this.secure();
    const stamp = await writeStored(this.key, entry, this.seen, this.isMilestone);
    if (stamp === undefined) return this.moveAside(this.unsaved ?? edit);
    this.seen = [stamp];
    this.isMilestone = false;
    if (this.unsaved === edit) this.unsaved = undefined;
  }

  private moveAside({ model, isForeign }: NonNullable<Saver["unsaved"]>): void {
    const name = conflictName(model);
    this.key = newId();
    this.unsaved = { model: { ...model, name }, isForeign };
    this.listeners.onConflict(this, name);
  }
}
