import { ScanLine } from "lucide-react";
import { type FormEvent, useState } from "react";

import { call, toFailure } from "../api/call";
import { refresh } from "../api/engine";
import { Line } from "../components/StackedForm";
import { Button, IconButton, Problem } from "../components/controls";
import { Scanner } from "./Scanner";

/** The store of the server that this page came from. */
export const OWN_STORE = new URL("./store/", location.href).href;

interface Traded {
  code: string;
  token: string;
  /** The computer's. */
  locale: string | null;
}

async function trade(code: string): Promise<Traded> {
  const name = /iPhone|iPad|Android/.exec(navigator.userAgent)?.[0] ?? "A browser";
  const reply = await fetch("./pair", { method: "POST", body: JSON.stringify({ code, name }) }).catch(
    () => undefined,
  );
  if (reply?.ok) return { code, token: await reply.text(), locale: reply.headers.get("content-language") };
  const isOurs = reply?.headers.get("content-type")?.startsWith("text/plain");
  throw new Error(
    (isOurs && (await reply?.text())) || "Your computer does not answer. Check that QiLife is running there.",
  );
}

/** Trades a code for a token, and opens the store with the passphrase, which never leaves the phone. */
export function CodeForm({ how, onLinked }: { how: "join" | "unlock"; onLinked: () => void }) {
  const [code, setCode] = useState("");
  const [passphrase, setPassphrase] = useState("");
  // A code works once, so its token is kept for another try at the passphrase.
  const [traded, setTraded] = useState<Traded>();
  const [doing, setDoing] = useState<"scanning" | "pairing">();
  const [problem, setProblem] = useState<string>();

  async function pair() {
    const given = traded?.code === code ? traded : await trade(code);
    setTraded(given);
    if (how === "join" && given.locale) await call("set", { name: "locale", value: given.locale });
    await call("link_sync", { how, address: OWN_STORE, passphrase, user: "phone", password: given.token });
    onLinked();
    await refresh();
  }
  function submit(event: FormEvent) {
    event.preventDefault();
    setDoing("pairing");
    setProblem(undefined);
    void pair()
      .catch((error: unknown) => setProblem(toFailure(error).message))
      .finally(() => setDoing(undefined));
  }
  return (
    <form className="code-form" onSubmit={submit}>
      <p>On your computer, open Settings, then Phone, and show a code.</p>
      <div>
        <Line label="Code" required autoCapitalize="characters" value={code} onText={setCode} />
        <IconButton icon={ScanLine} label="Scan the code" onClick={() => setDoing("scanning")} />
      </div>
      <Line label="Sync passphrase" required type="password" value={passphrase} onText={setPassphrase} />
      <p className="quiet">The passphrase stays on this phone.</p>
      {problem && <Problem>{problem}</Problem>}
      <Button look="primary" type="submit" disabled={doing === "pairing"}>
        {doing === "pairing" ? "Pairing…" : "Pair"}
      </Button>
      {doing === "scanning" && <Scanner onText={setCode} onClose={() => setDoing(undefined)} />}
    </form>
  );
}
