import { Copy, type LucideIcon, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";

import { refresh, useRead } from "../api/engine";
import type { OverviewReply } from "../api/generated";
import { Button } from "../components/controls";
import { FormatsContext, formatsFor } from "../format/locale";
import { useSync } from "../sync/useSync";
import { Pairing, WAS_PAIRED } from "./Pairing";
import { PhoneShell } from "./PhoneShell";
import { openVault, standing } from "./engine/client";
import { useSignal } from "./signal";

/** Until the engine has started. */
const NOTHING_KNOWN: OverviewReply = {
  locale: navigator.language,
  currency: "",
  inbox: { waiting: 0, ready: 0, snoozed: 0, next_wake: null, ever_captured: true },
  due: 0,
  has_model: false,
  agents_read: false,
  has_phone_pages: false,
  folder_problems: [],
  unsent: "",
  unsent_is_private: false,
};

export function PhoneApp({ isTyping }: { isTyping: boolean }) {
  const now = useSignal(standing);
  const { data: overview = NOTHING_KNOWN } = useRead("overview", {});
  const { data: sync } = useSync();
  const formats = useMemo(() => formatsFor(overview.locale), [overview.locale]);
  const isPaired = sync ? sync.state !== "off" : localStorage.getItem(WAS_PAIRED) !== null;
  useEffect(() => {
    if (isPaired) localStorage.setItem(WAS_PAIRED, "yes");
  }, [isPaired]);

  function takeOver() {
    openVault(true);
    void refresh();
  }
  if (now.is === "elsewhere") {
    return (
      <Stopped
        icon={Copy}
        title="QiLife is open in another tab"
        says="Only one tab can use the vault at a time. Nothing is lost."
      >
        <Button look="primary" onClick={takeOver}>
          Use it here
        </Button>
      </Stopped>
    );
  }
  if (now.is === "unopened") {
    return (
      <Stopped icon={TriangleAlert} title="The vault could not be opened" says={now.failure.message}>
        <Button look="primary" onClick={() => location.reload()}>
          Try again
        </Button>
      </Stopped>
    );
  }
  return (
    <FormatsContext value={formats}>
      {isPaired ? (
        <PhoneShell
          overview={overview}
          isReady={now.is === "whole" && overview !== NOTHING_KNOWN}
          isTyping={isTyping}
        />
      ) : (
        <Pairing />
      )}
    </FormatsContext>
  );
}

function Stopped({
  icon: Icon,
  title,
  says,
  children,
}: {
  icon: LucideIcon;
  title: string;
  says: string;
  children: ReactNode;
}) {
  return (
    <main className="welcome">
      <Icon aria-hidden />
      <h1>{title}</h1>
      <p role="alert">{says}</p>
      {children}
    </main>
  );
}
