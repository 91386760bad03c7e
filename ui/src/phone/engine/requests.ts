// The engine's requests to the storage. It expects each answer at once, which would stop it for as long as a bad
// network takes. So a step that can be taken again is refused its request, and is taken again with the answer.

import type { Failure } from "../../api/generated";

interface Asked {
  method: string;
  url: string;
  headers: [string, string][];
  body: Uint8Array<ArrayBuffer> | null;
}

interface Answer {
  status: number;
  challenge: string | null;
  body: Uint8Array;
}

const NO_ANSWER = "it did not answer";
/** For how long a request may stand still. */
const SILENCE_MS = 20_000;
/** An upload is given up only when it is slower than this. */
const BYTES_EACH_MS = 20;
/** For the few requests that stop the engine. A pack may take longer than a listing. */
const BLOCKING_MS = { GET: 60_000, other: 10_000 };

let replay: { answers: (Answer | undefined)[]; used: number; wanted?: Asked } | undefined;
let unanswered: Asked | undefined;

/** It throws the cause when there is no answer. */
export function send(method: string, url: string, headers: string, body: Uint8Array): Answer {
  const asked = {
    method,
    url,
    headers: JSON.parse(headers) as Asked["headers"],
    body: body.length > 0 ? body.slice() : null,
  };
  if (replay && replay.used >= replay.answers.length) {
    replay.wanted ??= asked;
    throw NO_ANSWER;
  }
  const answer = replay ? replay.answers[replay.used++] : askAndWait(asked);
  unanswered = answer ? undefined : asked;
  // A proxy answers so for a computer that is asleep.
  if (!answer || [502, 503, 504].includes(answer.status)) throw NO_ANSWER;
  return answer;
}

/** Runs `step` until it has had an answer to each of its requests. The engine is free in between. */
export async function withAnswers<T>(step: () => T): Promise<T> {
  const answers: (Answer | undefined)[] = [];
  for (;;) {
    const turn: typeof replay = { answers, used: 0 };
    try {
      replay = turn;
      return step();
    } catch (error) {
      if (!turn.wanted) throw error;
    } finally {
      replay = undefined;
    }
    answers.push(await ask(turn.wanted).catch(() => undefined));
  }
}

async function ask({ method, url, headers, body }: Asked): Promise<Answer> {
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), SILENCE_MS + (body?.length ?? 0) / BYTES_EACH_MS);
  const reply = await fetch(url, {
    method,
    headers,
    body,
    signal: stop.signal,
    cache: "no-store",
    credentials: "omit",
  });
  const moving = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), SILENCE_MS);
      out.enqueue(chunk);
    },
  });
  const bytes = await new Response(reply.body?.pipeThrough(moving)).arrayBuffer();
  clearTimeout(timer);
  return {
    status: reply.status,
    challenge: reply.headers.get("www-authenticate"),
    body: new Uint8Array(bytes),
  };
}

function askAndWait({ method, url, headers, body }: Asked): Answer | undefined {
  const request = new XMLHttpRequest();
  request.open(method, url, false);
  request.responseType = "arraybuffer";
  request.timeout = BLOCKING_MS[method === "GET" ? method : "other"] + (body?.length ?? 0) / BYTES_EACH_MS;
  headers.forEach(([name, value]) => request.setRequestHeader(name, value));
  try {
    request.send(body);
  } catch {
    return undefined;
  }
  const challenge = request.status === 401 ? request.getResponseHeader("www-authenticate") : null;
  return { status: request.status, challenge, body: new Uint8Array(request.response as ArrayBuffer) };
}

/** A browser reports a missing CORS rule as it does no network. A request whose answer is hidden tells them apart. */
export async function explained(failure: Failure): Promise<Failure> {
  if (failure.code !== "offline" || !unanswered) return failure;
  const { method, url, headers } = unanswered;
  const { origin } = new URL(url);
  const isUp = (mode: RequestMode, how: RequestInit = {}) =>
    fetch(url, {
      mode,
      cache: "no-store",
      credentials: "omit",
      signal: AbortSignal.timeout(5000),
      ...how,
    }).then(
      () => true,
      () => false,
    );
  // Asked once more as it was, if that changes nothing, since the connection may only have broken.
  const isHarmless = method === "GET" || method === "PROPFIND";
  if (
    origin === location.origin ||
    !(await isUp("no-cors", { method: "HEAD" })) ||
    (isHarmless && (await isUp("cors", { method, headers })))
  )
    return failure;
  const names = headers.map(([name]) => name).join(", ");
  const rule = `allows the origin ${location.origin} and the method ${method}${names && `, with the headers ${names}`}`;
  return {
    code: "storage",
    message: `The storage at ${origin} answers, but not to this page. It needs a CORS rule that ${rule}. Your changes are safe here.`,
  };
}
