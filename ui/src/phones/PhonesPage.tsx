import "./phones.css";

import { useState } from "react";

import { useRead, write } from "../api/engine";
import type { PairingCode } from "../api/generated";
import { Button, Problem } from "../components/controls";
import { useFormats } from "../format/locale";
import { useShell } from "../shell/context";
import { QrCode } from "./QrCode";
import { ServeSheet } from "./ServeSheet";

/** Serving the phone's page, and pairing and revoking phones. */
export function PhonesPage() {
  const { say, complain } = useShell();
  const formats = useFormats();
  const { data, error } = useRead("show_phones", {});
  const [isSetting, setSetting] = useState(false);
  const [issued, setIssued] = useState<PairingCode & { phones: number }>();
  if (!data) return error && <Problem>{error.message}</Problem>;

  const { server, is_on, problem, phones } = data;
  // A code works once, so it goes when a phone has used it.
  const code = issued?.phones === phones.length ? issued : undefined;
  const tell = (done: Promise<{ step: string }>) =>
    void done.then(({ step }) => say({ text: `${step}.` }), complain);
  const issue = () =>
    void write("new_pairing_code", {}).then(
      (made) => setIssued({ ...made, phones: phones.length }),
      complain,
    );
  return (
    <>
      <section className="phones-page">
        <h2 className="eyebrow">1. Serve the page</h2>
        <p>
          {is_on && server
            ? `While QiLife runs, this computer serves the phone’s page at ${server.origin}.`
            : "Your phone gets QiLife from this computer, and syncs through it. After that it works with the computer asleep and no network. Nothing is served until you turn this on."}
        </p>
        {problem && <Problem>{problem}</Problem>}
        <div className="run-ways">
          <Button look={is_on ? "plain" : "primary"} onClick={() => setSetting(true)}>
            {is_on ? "Change the address" : "Turn on"}
          </Button>
          {is_on && <Button onClick={() => tell(write("stop_serving_phones", {}))}>Turn off</Button>}
        </div>
      </section>
      {is_on && server && (
        <>
          <section>
            <h2 className="eyebrow">2. Install it</h2>
            <div className="phone-step">
              <div>
                <p>Scan this with the phone’s camera, or open the address in its browser.</p>
                <p>
                  On an iPhone, tap Share and then Add to Home Screen. On Android, choose Install in the
                  browser’s menu.
                </p>
              </div>
              <QrCode text={server.origin} />
            </div>
          </section>
          <section>
            <h2 className="eyebrow">3. Pair it</h2>
            <div className="phone-step">
              <div>
                <p>Open the installed app. Scan or type a code there, and give your sync passphrase.</p>
                {code && <strong className="pairing-code figure">{code.code}</strong>}
                {code && <p className="quiet">It works once, until {formats.clock(code.expires_at)}.</p>}
                <Button onClick={issue}>{code ? "New code" : "Show a code"}</Button>
              </div>
              {code && <QrCode text={code.code} />}
            </div>
          </section>
        </>
      )}
      {phones.length > 0 && (
        <section>
          <h2 className="eyebrow">Paired phones</h2>
          {phones.map(({ id, name, paired_at }) => (
            <div className="spread" key={id}>
              <span>
                {name} <span className="quiet">· {formats.moment(paired_at)}</span>
              </span>
              <Button onClick={() => tell(write("revoke_phone", { id }))}>Revoke</Button>
            </div>
          ))}
          <p className="quiet">
            Revoking stops a phone from syncing. A lost phone still holds its copy of the vault and the key,
            and only its screen lock protects those.
          </p>
        </section>
      )}
      {isSetting && <ServeSheet phones={data} onClose={() => setSetting(false)} />}
    </>
  );
}
