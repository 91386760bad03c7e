import { useState } from "react";

import { call } from "../api/call";
import { Line, StackedForm } from "../components/StackedForm";
import { focusOnMount } from "../components/controls";
import { useShell } from "../shell/context";

export const PASSPHRASE_ADVICE =
  "It needs 8 characters, but four words are better. Write them down. If you forget them, any device that still syncs can set new ones, and nobody else can.";

export function confirmed(passphrase: string, again: string): string {
  if (passphrase !== again) throw new Error("The two passphrases differ. Type them again.");
  return passphrase;
}

export function PassphraseSheet({ onClose }: { onClose: () => void }) {
  const { say } = useShell();
  const [passphrase, setPassphrase] = useState("");
  const [again, setAgain] = useState("");
  async function save() {
    const { step } = await call("set_passphrase", { passphrase: confirmed(passphrase, again) });
    say({ text: `${step}.` });
  }
  return (
    <StackedForm title="A new passphrase" verb="Set it" onSubmit={save} onClose={onClose}>
      <Line label="Passphrase" type="password" ref={focusOnMount} value={passphrase} onText={setPassphrase} />
      <Line label="Once more" type="password" value={again} onText={setAgain} />
      <p className="quiet">{PASSPHRASE_ADVICE}</p>
    </StackedForm>
  );
}
