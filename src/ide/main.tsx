import "@fontsource-variable/inter";
import "@fontsource/jetbrains-mono/400.css";
import "@fontsource/jetbrains-mono/600.css";
import "./shell/tokens.css";
import "./shell/controls.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { keepChecking } from "./document/analysis";
import { keepSaving } from "./files/autosave";
import { openFirstModel } from "./files/first-model";
import { keepForOffline } from "./files/offline";
import { explainCrash } from "./run/crash-note";
import { App } from "./shell/App";
import { listenForShortcuts } from "./shell/commands";

async function start(): Promise<void> {
  keepChecking();
  await keepSaving();
  listenForShortcuts();
  explainCrash();
  await openFirstModel();
  keepForOffline();

  createRoot(document.getElementById("root") as HTMLElement).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}

// Not awaited: what it fetches imports the page's own file, which would still be waiting.
void start();
