import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./shell/tokens.css";
import "./shell/controls.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { keepChecking } from "./document/analysis";
import { keepSaving } from "./document/storage";
import { App } from "./shell/App";
import { listenForShortcuts } from "./shell/commands";
import { openFirstModel } from "./shell/opening";

keepChecking();
keepSaving();
listenForShortcuts();
await openFirstModel();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
