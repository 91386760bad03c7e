import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import logo from "../../../icons/icon.svg";
import { Button } from "../components/controls";
import { LinkSheet } from "../sync/LinkSheet";
import { CodeForm } from "./CodeForm";
import { syncSoon } from "./engine/client";

export const WAS_PAIRED = "was paired";

/** Whether the page comes from QiLife itself, and not from a host of plain files. */
const isOwnServer = () =>
  fetch("./pair").then(
    ({ status }) => status !== 404,
    () => true,
  );

/** The first screen: installing, and then joining the vault. */
export function Pairing() {
  const wasPaired = localStorage.getItem(WAS_PAIRED) !== null;
  const [isInstalled, setInstalled] = useState(wasPaired || matchMedia("(display-mode: standalone)").matches);
  const [isLinking, setLinking] = useState(false);
  const { data: hasCodes } = useQuery({
    queryKey: ["own server"],
    queryFn: isOwnServer,
    staleTime: "static",
  });
  function onLinked() {
    void navigator.storage.persist();
    syncSoon();
  }

  if (!isInstalled) {
    return (
      <main className="welcome">
        <img src={logo} alt="" />
        <h1>Install QiLife first</h1>
        <p>The installed app has storage of its own, which the system does not clear. Pair it there.</p>
        <dl className="facts">
          <div>
            <dt>iPhone</dt>
            <dd>Tap Share, and then Add to Home Screen.</dd>
          </div>
          <div>
            <dt>Android</dt>
            <dd>Open the browser’s menu, and choose Install.</dd>
          </div>
        </dl>
        <Button onClick={() => setInstalled(true)}>Use it in this browser instead</Button>
      </main>
    );
  }
  return (
    <main className="welcome">
      <img src={logo} alt="" />
      <h1>{wasPaired ? "Pair this phone again" : "Pair this phone"}</h1>
      {wasPaired && (
        <p className="doubt">
          The browser has removed this phone’s vault. All that had been sent comes back when you pair again.
        </p>
      )}
      {hasCodes && <CodeForm how="join" onLinked={onLinked} />}
      {hasCodes === false && (
        <>
          <p>This phone syncs straight to the WebDAV folder or S3 bucket that your computer uses.</p>
          <p className="doubt">
            Whoever hosts this page could change it and take your key. Go on only if you trust {location.host}
            .
          </p>
          <Button look="primary" onClick={() => setLinking(true)}>
            Join my storage
          </Button>
        </>
      )}
      {isLinking && <LinkSheet how="join" address="" onLinked={onLinked} onClose={() => setLinking(false)} />}
    </main>
  );
}
