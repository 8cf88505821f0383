import { announce } from "./announcing";

/** Fetching all of the site must not slow the first model down. */
const DELAY_MILLISECONDS = 2000;

function announceUpdate(): void {
  announce({ text: "A newer Tickloom is ready. It starts once all of its tabs have been closed." });
}

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker.register("sw.js");
  if (registration.waiting && registration.active) announceUpdate();
  registration.addEventListener("updatefound", () => {
    const { installing, active } = registration;
    installing?.addEventListener("statechange", () => active && installing.state === "installed" && announceUpdate());
  });
}

/** Has the browser keep the whole site. One that will not, as on a site without HTTPS, still works online. */
export function keepForOffline(): void {
  if (import.meta.env.PROD) setTimeout(() => void register().catch(() => undefined), DELAY_MILLISECONDS);
}
