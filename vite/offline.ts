import type { Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

/** Writes sw.js, a service worker that keeps the whole site for use offline. */
export function offline(): Plugin[] {
  let isWritten = false;
  return [
    { name: "note-written", writeBundle: () => void (isWritten = true) },
    ...VitePWA({
      injectRegister: false,
      manifest: false,
      integration: {
        // After a failed build there are no files, and the complaint about that would hide the real error.
        beforeBuildServiceWorker: ({ workbox }) => {
          if (!isWritten) workbox.additionalManifestEntries = [{ url: "index.html", revision: "failed" }];
        },
      },
      workbox: {
        globPatterns: ["**/*"],
        // Every browser with a service worker takes the woff2 beside it.
        globIgnores: ["**/*.woff"],
        // The TypeScript worker is the largest.
        maximumFileSizeToCacheInBytes: 10e6,
        // ?example= and ?model= lead to the same page. Other pages on the host are none of ours.
        ignoreURLParametersMatching: [/./],
        navigateFallback: null,
        // Without skipWaiting, a new release waits until no page needs the files of the old one.
        clientsClaim: true,
        inlineWorkboxRuntime: true,
      },
    }),
  ];
}
