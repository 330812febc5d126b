import type { Seconds } from "./records";

const RESEND_AFTER_MS = [0, 300, 1000, 3000];
const TIMES = new Set([
  "time",
  "start",
  "end",
  "until",
  "settled",
  "opening",
  "talked",
  "joined",
  "left",
  "due",
  "election",
]);

export const fromIso = (text: string): Seconds => Date.parse(`${text}Z`) / 1000;
export const toIso = (time: Seconds) => new Date(time * 1000).toISOString().slice(0, 19);
export const addressOf = (path: string) => new URL(`viewer/${path}`, location.href);

export function parse(json: string): unknown {
  return JSON.parse(json, (key, value: unknown) =>
    typeof value === "string" && TIMES.has(key) ? fromIso(value) : value,
  );
}

/** A document, which a replay has as a file. */
export function read<Document>(path: string, headers: HeadersInit = {}): Promise<Document> {
  return request(addressOf(path), { cache: "no-cache", headers }) as Promise<Document>;
}

/** A question, which only a running server can answer. */
export function ask<Reply>(path: string, question: object): Promise<Reply> {
  return request(addressOf(path), posting(question)) as Promise<Reply>;
}

/** Each line of the reply, as it arrives. */
export async function* askAsItComes<Told>(path: string, question: object, signal: AbortSignal) {
  const { body } = await fetched(addressOf(path), { ...posting(question), signal });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; reader;) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield parse(line) as Told;
  }
}

/** A deed, which the town does once however often it must be sent before an answer comes. */
export async function sendOnce<Reply>(address: URL, deed: object, headers = {}): Promise<Reply> {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (const wait of RESEND_AFTER_MS) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    try {
      return (await request(
        address,
        posting(deed, { ...headers, "Idempotency-Key": key }),
      )) as Reply;
    } catch (error) {
      if (error instanceof Refused) throw error;
    }
  }
  throw new Error("No answer came from the town, so this may or may not have happened.");
}

function posting(body: object, headers = {}): RequestInit {
  const json = { "Content-Type": "application/json" };
  return { method: "POST", headers: { ...json, ...headers }, body: JSON.stringify(body) };
}

export const explain = (error: unknown) => (error instanceof Error ? error.message : String(error));

export class Refused extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export async function request(address: URL, options: RequestInit): Promise<unknown> {
  const response = await fetched(address, options);
  return parse(await response.text().catch(unreachable));
}

function unreachable(): never {
  throw new Error("The town cannot be reached.");
}

async function fetched(address: URL, options: RequestInit): Promise<Response> {
  const response = await fetch(address, options).catch(unreachable);
  if (response.ok) return response;
  const text = await response.text();
  const explained = response.headers.get("Content-Type") === "application/json";
  const reason = explained ? (parse(text) as { error?: string }).error : undefined;
  const { status } = response;
  throw new Refused(reason ?? `The server answered ${status} for ${address.pathname}.`, status);
}
