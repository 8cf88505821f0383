import { Copy, Download, History, Trash2 } from "lucide-react";
import { useState } from "react";
import { listVersions, type StoredModel } from "../document/storage";
import { showDialog } from "../shell/dialog-store";
import { IconButton } from "../shell/IconButton";
import { openStored } from "../shell/opening";
import { useSaving } from "./autosave";
import { downloadModelText } from "./downloading";
import { duplicate, remove, restore, WHEN } from "./my-models";

const sizeOf = ({ text }: StoredModel) => `${(text.length / 1000).toFixed(1)} kB`;

function Versions({ storeKey, versions }: { storeKey: string; versions: StoredModel[] }) {
  if (versions.length === 0) return <p className="versions muted">No earlier versions yet.</p>;
  return (
    <ul className="versions" aria-label="Earlier versions">
      {versions.map((version) => (
        <li key={version.savedAt} className="stored-line">
          <span className="ellipsis spacer muted">{version.name}</span>
          <span className="muted number">{`${sizeOf(version)} · ${WHEN.format(version.savedAt)}`}</span>
          <button className="button outlined" onClick={() => void restore(storeKey, version)}>
            Restore
          </button>
          <IconButton
            label="Download this version"
            icon={Download}
            onClick={() => downloadModelText(version.name, version.text)}
          />
        </li>
      ))}
    </ul>
  );
}

export function StoredRow({ storeKey, stored }: { storeKey: string; stored: StoredModel }) {
  const isOpen = useSaving(({ key }) => key === storeKey);
  const [versions, setVersions] = useState<StoredModel[]>();
  const { name, text, savedAt } = stored;

  function open(): void {
    showDialog(undefined);
    if (!isOpen) void openStored(storeKey);
  }

  return (
    <li>
      <div className="stored-line">
        <button className="row-button" onClick={open} aria-current={isOpen}>
          <span className="ellipsis">{name}</span>
          <span className="muted spacer">{isOpen && "open here"}</span>
          <span className="muted number">{`${sizeOf(stored)} · ${WHEN.format(savedAt)}`}</span>
        </button>
        <IconButton
          label={`Earlier versions of ${name}`}
          icon={History}
          aria-pressed={versions !== undefined}
          onClick={() => (versions ? setVersions(undefined) : void listVersions(storeKey).then(setVersions))}
        />
        <IconButton label={`Duplicate ${name}`} icon={Copy} onClick={() => void duplicate(stored)} />
        <IconButton label={`Download ${name}`} icon={Download} onClick={() => downloadModelText(name, text)} />
        <IconButton label={`Delete ${name}`} icon={Trash2} onClick={() => void remove(storeKey, stored)} />
      </div>
      {versions && <Versions storeKey={storeKey} versions={versions} />}
    </li>
  );
}
