import { useState } from "react";

import { toFailure } from "../api/call";
import { writeApart } from "../api/engine";
import type { Phones } from "../api/generated";
import { Segments } from "../components/Segments";
import { Line, StackedForm } from "../components/StackedForm";
import { focusOnMount } from "../components/controls";
import { PASSPHRASE_ADVICE, confirmed } from "../sync/PassphraseSheet";

const LISTEN = { proxy: "127.0.0.1:7419", certificate: "0.0.0.0:7419" };
type Way = keyof typeof LISTEN;

export function ServeSheet({ phones: { server, syncs }, onClose }: { phones: Phones; onClose: () => void }) {
  const [way, setWay] = useState<Way>(server?.certificate ? "certificate" : "proxy");
  const [certificate = "", key = ""] = server?.certificate ?? [];
  const [typed, setTyped] = useState({
    origin: server?.origin ?? "",
    listen: server?.listen ?? "",
    certificate,
    key,
    passphrase: "",
    again: "",
  });
  /** The new address that the owner has been warned of. */
  const [warnedOf, setWarnedOf] = useState<string>();
  const bound = (name: keyof typeof typed) => ({
    value: typed[name],
    onText: (text: string) => setTyped({ ...typed, [name]: text }),
  });
  const [listen, isWarned] = [typed.listen.trim() || LISTEN[way], warnedOf === typed.origin];

  async function serve() {
    await writeApart("serve_phones", {
      listen,
      origin: typed.origin,
      certificate: way === "certificate" ? [typed.certificate, typed.key] : undefined,
      passphrase: syncs ? undefined : confirmed(typed.passphrase, typed.again),
      is_new_origin: isWarned,
      in_window: true,
    }).catch((error: unknown) => {
      if (toFailure(error).code === "in_use") setWarnedOf(typed.origin);
      throw error;
    });
  }
  return (
    <StackedForm
      title="Serve the phone’s page"
      verb={isWarned ? "Use the new address" : "Serve"}
      isFinal={isWarned}
      onSubmit={serve}
      onClose={onClose}
    >
      <Segments
        label="HTTPS"
        options={[
          ["proxy", "Tailscale or Caddy"],
          ["certificate", "My own certificate"],
        ]}
        value={way}
        onChange={setWay}
      />
      <p className="quiet">
        A phone needs HTTPS.{" "}
        {way === "proxy" ? (
          <>
            With Tailscale on both devices, run <code>tailscale serve --bg {listen.split(":").at(-1)}</code>,
            and give the address that it prints.
          </>
        ) : (
          "The phone must trust the certificate."
        )}{" "}
        Choose an address that will stay, because the phone’s vault belongs to it.
      </p>
      <Line
        label="Address"
        required
        placeholder={way === "proxy" ? "https://desk.example.ts.net" : "https://desk.example.org:7419"}
        ref={focusOnMount}
        {...bound("origin")}
      />
      <Line label="Listen at" placeholder={LISTEN[way]} {...bound("listen")} />
      {way === "certificate" && (
        <Line label="Certificate" required placeholder="~/certs/desk.crt" {...bound("certificate")} />
      )}
      {way === "certificate" && (
        <Line label="Its key" required placeholder="~/certs/desk.key" {...bound("key")} />
      )}
      {!syncs && (
        <>
          <Line label="Passphrase" type="password" {...bound("passphrase")} />
          <Line label="Once more" type="password" {...bound("again")} />
          <p className="quiet">It encrypts what the phone and this computer exchange. {PASSPHRASE_ADVICE}</p>
        </>
      )}
    </StackedForm>
  );
}
