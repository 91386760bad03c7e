// Who may have what from `qilife serve`, and the other ways to host the page. `.ci/full phone` runs those marked @full.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { ROOT } from "./support/environment";
import { expect, test } from "./support/fixtures";
import { type Home, PASSPHRASE } from "./support/home";
import { PHONE_PAGE, Phone } from "./support/phone";
import { Server, freePort } from "./support/servers";

const PACK = "00000000-00000001-0000000000000000.1.pack";

test("a client with no token gets only the page, and one with a token only ciphertext", async ({ home }) => {
  await home.capture("the locker code is zebra");
  const server = await Server.of(home);
  async function ask(method: string, path: string, headers: Record<string, string> = {}, body = "") {
    const sent = request({ host: "127.0.0.1", port: server.port, method, path, headers, agent: false }).end(
      body,
    );
    const [reply] = (await once(sent, "response")) as [IncomingMessage];
    return {
      status: reply.statusCode,
      headers: reply.headers,
      text: Buffer.concat(await reply.toArray()).toString(),
    };
  }
  const statuses = (asked: ReturnType<typeof ask>[]) =>
    Promise.all(asked.map(async (own) => (await own).status));
  const pair = (code: string) => ask("POST", "/pair", {}, JSON.stringify({ code, name: "Test" }));

  expect((await ask("GET", "/")).headers["content-security-policy"]).toContain("default-src 'none'");
  expect(
    await statuses(
      ["PROPFIND /store/", `GET /store/${PACK}`, `PUT /store/${PACK}`, `DELETE /store/${PACK}`].map((line) =>
        ask(...(line.split(" ") as [string, string])),
      ),
    ),
  ).toEqual([401, 401, 401, 401]);
  expect(
    await statuses([
      ask("POST", "/run"),
      ask("GET", "/../package.json"),
      ask("GET", "/", { host: "other.example" }),
      ask("POST", "/pair", { origin: "https://other.example" }),
    ]),
  ).toEqual([405, 404, 421, 403]);

  const { code } = await home.json<{ code: string }>("phone", "pair");
  const token = (await pair(code.toLowerCase().replace("-", " "))).text;
  expect((await pair(code)).status).toBe(403);
  const late = await home.json<{ code: string; expires_at: string }>("phone", "pair");
  await home.sql(
    `UPDATE local_settings SET value = replace(value, '${late.expires_at}', '2020-01-01T00:00:00Z')`,
  );
  expect((await pair(late.code)).status).toBe(403);

  const login = { authorization: `Basic ${btoa(`phone:${token}`)}` };
  await home.sync();
  const names = (await ask("PROPFIND", "/store/", login)).text.match(/(?<=<href>)[^<]+/g) ?? [];
  expect(names.length).toBeGreaterThan(1);
  for (const name of names) expect((await ask("GET", `/store/${name}`, login)).text).not.toContain("zebra");
  const enormous = { ...login, "content-length": "100000000" };
  expect(
    await statuses([
      ask("GET", "/store/..%2Fqilife.db", login),
      ask("PUT", "/store/notes.txt", login),
      ask("PUT", `/store/${PACK}`, enormous),
    ]),
  ).toEqual([404, 404, 413]);
  expect(await statuses(Array.from({ length: 10 }, () => pair("00000-00000")))).toContain(429);

  const { phones } = await home.json<{ phones: { id: string }[] }>("phone");
  await home.json("phone", "revoke", phones[0]?.id ?? "");
  expect((await ask("PROPFIND", "/store/", login)).status).toBe(401);
  const written = server.log + (await home.sql("SELECT * FROM local_settings"));
  for (const secret of [token, code, PASSPHRASE]) expect(written).not.toContain(secret);
});

const certify = (home: Home) =>
  home.run(
    "openssl",
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout own.key -out own.crt".split(" "),
  );

async function syncsBothWays(phone: Phone, home: Home) {
  await phone.sees(".row-list", "from the desk");
  await phone.capture("from the phone");
  await phone.syncNow();
  await home.sync();
  expect(await home.json("inbox")).toHaveLength(2);
}

test("the owner's certificate gives the HTTPS", async ({ home }) => {
  await Promise.all([certify(home), home.capture("from the desk")]);
  const { port } = await Server.of(
    home,
    "--certificate",
    "own.crt",
    "--key",
    "own.key",
    "--origin",
    "localhost:PORT",
  );
  await syncsBothWays(await Phone.paired(home, `https://localhost:${port}`), home);
});

test("behind nginx @full", async ({ home }) => {
  const [port] = await Promise.all([freePort(), certify(home), home.capture("from the desk")]);
  const server = await Server.of(home, "--origin", `https://localhost:${port}`);
  const site = `listen 127.0.0.1:${port} ssl; ssl_certificate own.crt; ssl_certificate_key own.key; client_max_body_size 64m;`;
  const settings = home.writeFile(
    "nginx.conf",
    `daemon off; master_process off; pid pid; error_log stderr; events {} http { access_log off; server { ${site} location / { proxy_pass ${server.origin}; } } }`,
  );
  await new Server(home, port, ["/usr/sbin/nginx", "-p", home.dir, "-c", settings]).start();
  const phone = await Phone.paired(home, `https://localhost:${port}`);
  await syncsBothWays(phone, home);
  await phone.worksOffline();
});

/** Apache, with the page as plain files under /qilife, and a WebDAV folder on a second port. */
async function apache(home: Home, [port, davPort]: number[], cors = "") {
  cpSync(PHONE_PAGE, home.path("site/qilife"), { recursive: true });
  const weights = /assets\/weights-\w+\.bin/.exec(readFileSync(join(PHONE_PAGE, "sw.js"), "utf8"))?.[0];
  home.writeFile(
    `site/qilife/${weights}`,
    gzipSync(readFileSync(join(ROOT, "crates/interpret/model/weights.data"))),
  );
  mkdirSync(home.path("dav/files"), { recursive: true });
  home.writeFile("users", `me:{SHA}${createHash("sha1").update("word").digest("base64")}\n`);
  const modules =
    "mpm_event authn_core authn_file authz_core authz_user auth_basic dav dav_fs dir mime headers".split(" ");
  home.writeFile(
    "conf",
    `${modules.map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`).join("\n")}
    ServerName localhost\nPidFile pid\nErrorLog log\nDefaultRuntimeDir .\nUser nobody\nGroup nogroup\nDavLockDB dav/locks
    Listen 127.0.0.1:${port}\nListen 127.0.0.1:${davPort}\nDocumentRoot site\nTypesConfig /dev/null
    AddType text/html .html\nAddType text/javascript .js\nAddType text/css .css\nAddType image/svg+xml .svg
    <VirtualHost *:${davPort}>\nDocumentRoot dav/files\n${cors}\n<Location />\nDav On\nAuthType Basic\nAuthName vaults\nAuthUserFile users
    <LimitExcept OPTIONS>\nRequire valid-user\n</LimitExcept>\n</Location>\n</VirtualHost>\n`,
  );
  // When it is started by root, it serves as `nobody`.
  await home.run("chmod", ["-R", "a+rwX", "site", "dav", "users"]);
  await home.run("chmod", ["a+x", "."]);
  return new Server(home, port ?? 0, [
    "/usr/sbin/apache2",
    "-DFOREGROUND",
    "-f",
    "conf",
    "-d",
    home.dir,
  ]).start();
}

async function joinStorage(phone: Phone, storage: string, typed: Record<string, string>) {
  await phone.tap("Use it in this browser instead");
  await phone.sees(".welcome", "could change it and take your key");
  await phone.tap("Join my storage");
  await phone.tap(storage);
  for (const [label, value] of Object.entries({ ...typed, Passphrase: PASSPHRASE }))
    await phone.page.getByLabel(label).fill(value);
  await phone.tap("Join");
}

test("the page from a plain host syncs straight to WebDAV, and names the CORS rule that it lacks", async ({
  home,
}) => {
  const ports = [await freePort(), await freePort()];
  const closed = await apache(home, ports);
  Object.assign(home.env, { QILIFE_SYNC_USER: "me", QILIFE_SYNC_PASSWORD: "word" });
  await home.capture("from the desk");
  await home.sync("init", `http://127.0.0.1:${ports[1]}/vault`);

  const phone = await Phone.start(home, `${closed.origin}/qilife`);
  await joinStorage(phone, "WebDAV", {
    Address: `http://127.0.0.1:${ports[1]}/vault`,
    User: "me",
    Password: "word",
  });
  await phone.sees(".problem", `CORS rule that allows the origin ${closed.origin} and the method PROPFIND`);
  await phone.inspect("cors");
  await closed.stop();
  const allowed = {
    Origin: closed.origin,
    Methods: "GET, PUT, DELETE, PROPFIND, MKCOL",
    Headers: "authorization, content-type, depth",
  };
  await apache(
    home,
    ports,
    Object.entries(allowed)
      .map(([name, value]) => `Header always set Access-Control-Allow-${name} "${value}"`)
      .join("\n"),
  );
  await phone.tap("Join");
  await syncsBothWays(phone, home);
  await phone.worksOffline();
});

test("the page from a plain host syncs straight to S3 @full", async ({ home }) => {
  const site = await apache(home, [await freePort(), await freePort()]);
  home.writeFile(
    "s3.json",
    JSON.stringify({
      identities: [
        { name: "me", credentials: [{ accessKey: "id", secretKey: "secret" }], actions: ["Admin"] },
      ],
    }),
  );
  const port = await freePort();
  const flags = [
    "-ip=127.0.0.1",
    "-ip.bind=127.0.0.1",
    "-dir=.",
    "-s3",
    "-s3.config=s3.json",
    "-master.volumeSizeLimitMB=64",
    "-master.telemetry=false",
    "-s3.port.iceberg=0",
    `-s3.port=${port}`,
  ];
  for (const part of [
    "s3.port.grpc",
    ...["master", "volume", "filer"].flatMap((own) => [`${own}.port`, `${own}.port.grpc`]),
  ])
    flags.push(`-${part}=${await freePort()}`);
  const { origin } = await new Server(home, port, ["weed", "server", ...flags]).start();
  Object.assign(home.env, { AWS_ACCESS_KEY_ID: "id", AWS_SECRET_ACCESS_KEY: "secret" });
  const bucket = ["--s3-endpoint", origin, "--s3-provider", "Other", "--s3-env-auth", "--config", ""];
  await expect(() => home.run("rclone", ["mkdir", ":s3:vaults", ...bucket])).toPass();
  await home.capture("from the desk");
  await home.sync("init", `s3://vaults/mine?endpoint=${origin}`);

  const phone = await Phone.start(home, `${site.origin}/qilife`);
  await joinStorage(phone, "S3", {
    Bucket: "vaults/mine",
    Endpoint: origin,
    "Key id": "id",
    "Secret key": "secret",
  });
  await syncsBothWays(phone, home);
});
