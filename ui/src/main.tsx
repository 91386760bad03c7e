import "@fontsource-variable/inter/wght.css";
import "./styles/theme.css";
import "./styles/base.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";

import { call, connect } from "./api/call";
import { queryClient, readOf, refresh, showChanges, write } from "./api/engine";
import { runInShell, watchVault } from "./api/tauri";
import { pagesOf } from "./api/usePages";
import { ignoreHeldKeys } from "./keys/ignoreHeldKeys";
import { releaseClickedControls } from "./keys/releaseClickedControls";
import { suppressBrowserMenu } from "./menu/suppressBrowserMenu";
import { applyTheme } from "./settings/theme";
import { startZooming } from "./settings/zoom";
import { App, IS_QUICK } from "./shell/App";
import { Crashed } from "./shell/Crashed";

connect(runInShell);
// Asked for together and before anything is drawn, so that the first frame is the whole inbox.
const firstReplies = Promise.all([
  queryClient.prefetchQuery(readOf("overview", {})),
  IS_QUICK || queryClient.prefetchQuery(readOf("batches", {})),
  IS_QUICK || queryClient.prefetchInfiniteQuery(pagesOf("inbox", { tab: "waiting" })),
]);
void document.fonts.load("1em 'Inter Variable'");

applyTheme();
if (!IS_QUICK) startZooming();
// The other window may change it.
window.addEventListener("focus", () => applyTheme());
ignoreHeldKeys();
releaseClickedControls();
suppressBrowserMenu();
// The capture window refreshes as it gets the focus, and is hidden the rest of the time.
if (!IS_QUICK) void watchVault(showChanges);
// Catches up on what the clock changed while the machine slept.
window.addEventListener("focus", () => void refresh());
// A failure of either is noted by the engine, and shown where it belongs.
window.addEventListener(
  "online",
  () => void Promise.allSettled([write("reconnected", {}), call("sync", {})]),
);

await firstReplies;
const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <Crashed>
          <App />
        </Crashed>
      </QueryClientProvider>
    </StrictMode>,
  );
}
