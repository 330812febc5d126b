import type { Seconds } from "./records";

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
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(question);
  return request(addressOf(path), { method: "POST", headers, body }) as Promise<Reply>;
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
  const response = await fetch(address, options).catch(() => {
    throw new Error("The town cannot be reached.");
  });
  const text = await response.text();
  if (response.ok) return parse(text);
  const explained = response.headers.get("Content-Type") === "application/json";
  const reason = explained ? (parse(text) as { error?: string }).error : undefined;
  const { status } = response;
  throw new Refused(reason ?? `The server answered ${status} for ${address.pathname}.`, status);
}
