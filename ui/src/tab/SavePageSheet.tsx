import { useState } from "react";

import { call } from "../api/call";
import type { Tab } from "../api/generated";
import { Line, StackedForm } from "../components/StackedForm";
import { focusOnMount } from "../components/controls";
import { useShell } from "../shell/context";

const MY_NAME = "my name on a tab";

/** Saves a tab for people who do not use QiLife, and so cannot tell who "me" is. */
export function SavePageSheet({ tab, onClose }: { tab: Tab; onClose: () => void }) {
  const { say } = useShell();
  const [me, setMe] = useState(() => localStorage.getItem(MY_NAME) ?? "");

  async function save() {
    const { path } = await call("save_tab", { tab, me });
    localStorage.setItem(MY_NAME, me.trim());
    say({ text: `Saved the page as ${path}` });
  }

  return (
    <StackedForm title="Save as a page" verb="Save" onSubmit={save} onClose={onClose}>
      <p className="quiet">
        One file with the bills, the balances and the plan, which opens in any browser. What should it call
        you?
      </p>
      <Line label="Your name" placeholder="me" ref={focusOnMount} value={me} onText={setMe} />
    </StackedForm>
  );
}
