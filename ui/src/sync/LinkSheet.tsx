import { useState } from "react";

import { call } from "../api/call";
import { refresh } from "../api/engine";
import type { Linking } from "../api/generated";
import { Segments } from "../components/Segments";
import { Line, StackedForm } from "../components/StackedForm";
import { focusOnMount } from "../components/controls";
import { ChooseFolder } from "../files/ChooseFolder";
import { IS_PHONE } from "../shell/device";
import { PASSPHRASE_ADVICE, confirmed } from "./PassphraseSheet";

const WORDS: Record<Linking, [title: string, verb: string]> = {
  init: ["Start syncing", "Start"],
  join: ["Join my other device", "Join"],
  unlock: ["Unlock sync", "Unlock"],
};
const KINDS = {
  folder: { label: "Folder", example: "~/Dropbox/QiLife", login: undefined },
  dav: { label: "Address", example: "https://cloud.example/dav/QiLife", login: ["User", "Password"] },
  s3: { label: "Bucket", example: "s3://bucket/QiLife", login: ["Key id", "Secret key"] },
} as const;
type Kind = keyof typeof KINDS;
/** A phone has no folder. */
const STORAGES: [Kind, string][] = [
  ["folder", "A folder"],
  ["dav", "WebDAV"],
  ["s3", "S3"],
];

interface Props {
  how: Linking;
  address: string;
  /** Is given what to tell the owner. */
  onLinked: (notice: string) => void;
  onClose: () => void;
}

export function LinkSheet({ how, address: known, onLinked, onClose }: Props) {
  const [kind, setKind] = useState<Kind>(
    known.startsWith("s3:") ? "s3" : known.startsWith("http") || IS_PHONE ? "dav" : "folder",
  );
  const [typed, setTyped] = useState({
    address: "",
    endpoint: "",
    region: "",
    user: "",
    password: "",
    passphrase: "",
    again: "",
  });
  const bound = (name: keyof typeof typed) => ({
    value: typed[name],
    onText: (text: string) => setTyped({ ...typed, [name]: text }),
  });
  const { label, example, login } = KINDS[kind];

  function address(): string {
    const given = typed.address.trim();
    if (kind === "folder" || how === "unlock") return given;
    if (kind === "dav") return given.includes("://") ? given : `https://${given}`;
    const settings = Object.entries({ endpoint: typed.endpoint.trim(), region: typed.region.trim() }).filter(
      ([, value]) => value,
    );
    return [`s3://${given.replace("s3://", "")}`, new URLSearchParams(settings).toString()]
      .filter(Boolean)
      .join("?");
  }
  async function link() {
    const passphrase = how === "init" ? confirmed(typed.passphrase, typed.again) : typed.passphrase;
    const secrets = login && { user: typed.user || undefined, password: typed.password || undefined };
    const { kept } = await call("link_sync", { how, address: address(), passphrase, ...secrets });
    onLinked(
      kept ? "Sync is on." : "Sync is on. There is no keyring here, so unlock it again after each start.",
    );
    await refresh();
  }

  const [title, verb] = WORDS[how];
  return (
    <StackedForm title={title} verb={verb} onSubmit={link} onClose={onClose}>
      {how !== "unlock" && (
        <>
          <Segments
            label="Storage"
            options={IS_PHONE ? STORAGES.slice(1) : STORAGES}
            value={kind}
            onChange={setKind}
          />
          <Line key={kind} label={label} placeholder={example} ref={focusOnMount} {...bound("address")}>
            {kind === "folder" && <ChooseFolder onChosen={bound("address").onText} />}
          </Line>
          {kind === "s3" && <Line label="Endpoint" placeholder="Empty for Amazon" {...bound("endpoint")} />}
          {kind === "s3" && <Line label="Region" placeholder="us-east-1" {...bound("region")} />}
        </>
      )}
      {login && <Line label={login[0]} {...bound("user")} />}
      {login && <Line label={login[1]} type="password" {...bound("password")} />}
      <Line
        label="Passphrase"
        type="password"
        ref={how === "unlock" ? focusOnMount : undefined}
        {...bound("passphrase")}
      />
      {how === "init" && <Line label="Once more" type="password" {...bound("again")} />}
      {how === "init" && <p className="quiet">{PASSPHRASE_ADVICE}</p>}
      {how === "join" && (
        <p className="quiet">What is on this device is merged with the other’s. Nothing is replaced.</p>
      )}
    </StackedForm>
  );
}
