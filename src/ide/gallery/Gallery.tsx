import "./gallery.css";
import { showHelp } from "../help/store";
import { showDialog } from "../shell/dialog-store";
import { useIsDark } from "../shell/media";
import { openExample } from "../shell/opening";
import { useExamples } from "./examples";

function choose(name: string): void {
  showDialog(undefined);
  void openExample(name);
}

function startTutorial(): void {
  showDialog(undefined);
  showHelp("tutorial");
}

export default function Gallery() {
  const theme = useIsDark() ? "dark" : "light";
  return (
    <>
      <p className="gallery-lead muted">
        To build a model of your own,{" "}
        <button className="link" onClick={startTutorial}>
          take the tutorial
        </button>
        .
      </p>
      <ul className="gallery">
        {useExamples().map(({ name, title, about, toTry }) => (
          <li key={name}>
            <button onClick={() => choose(name)}>
              <img src={`thumbnails/${name}-${theme}.webp`} alt="" loading="lazy" />
              <strong>{title}</strong>
              <span>{about}</span>
              <span className="muted">Try: {toTry}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
