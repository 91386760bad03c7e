import "@fontsource-variable/inter/wght.css";
import "../styles/theme.css";
import "../styles/base.css";
import "./phone.css";
import "./views.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

import { connect } from "../api/call";
import { queryClient, refresh } from "../api/engine";
import { applyTheme } from "../settings/theme";
import { Crashed } from "../shell/Crashed";
import { PhoneApp } from "./PhoneApp";
import { openVault, runInWorker, standing, syncSoon } from "./engine/client";
import { followKeyboard } from "./keyboard";
import { keepForOffline } from "./offline";
import { takeEarlyTyping } from "./unsent";

applyTheme();
connect(runInWorker);
if (isSecureContext) {
  openVault(false);
} else {
  const message = "A browser keeps a vault only for a page that came over HTTPS. Open the https:// address.";
  standing.set({ is: "unopened", failure: { code: "storage", message } });
}
// Only then, or both would fetch the large files.
const stopWaiting = standing.subscribe(() => {
  if (standing.get().is !== "whole") return;
  stopWaiting();
  keepForOffline();
});

addEventListener("online", syncSoon);
// Leaving is the last chance to send, and on coming back the day may have changed.
document.addEventListener("visibilitychange", () => {
  syncSoon();
  if (!document.hidden) void refresh();
});
followKeyboard();

const root = document.getElementById("root");
const isTyping = takeEarlyTyping();
if (root) {
  // At once, so that no key falls between the two boxes.
  flushSync(() =>
    createRoot(root).render(
      <StrictMode>
        <QueryClientProvider client={queryClient}>
          <Crashed>
            <PhoneApp isTyping={isTyping} />
          </Crashed>
        </QueryClientProvider>
      </StrictMode>,
    ),
  );
}
