/** The game API under /v1, as one player uses it. Any other game would use the same routes. */

import type { Seconds } from "../town/records";
import { parse, request, sendOnce } from "../town/server";

export type Lot = Record<string, number>;
export type Prices = Record<string, { count: number; price: number }>;

export interface Person {
  name: string;
  player: boolean;
  activity: string;
  sells: Prices;
  buys: Prices;
}

export interface Surroundings {
  state: "here" | "walking" | "away";
  place: string;
  inventory: Lot;
  owes: { to: string; good: string; count: number; due: Seconds; broken: boolean }[];
  people: Person[];
}

export interface CommonKnowledge {
  money: string;
  goods: string[];
  places: { name: string; about: string; open: boolean }[];
  offices: { name: string; holder: string; tax: number; election: Seconds }[];
}

export type Intent =
  | { kind: "leave" }
  | { kind: "go"; place: string }
  | { kind: "say"; to?: string; text: string }
  | { kind: "give"; to: string; goods: Lot }
  | { kind: "trade"; to: string; give: Lot; take: Lot; due_in_hours?: number };

export interface Outcome {
  accepted: boolean;
  cursor: number;
  words?: string;
  reply?: number;
  account?: string[];
}

/** Which fields it has depends on its kind, and there are kinds that this page does not know. */
export interface Message {
  kind: string;
  cursor?: number;
  reply?: number;
  who?: string;
  place?: string;
  text?: string;
}

const addressOf = (route: string) => new URL(`v1/${route}`, location.href);

export function call<Answer>(token: string, route: string, body?: object): Promise<Answer> {
  const [address, headers] = [addressOf(route), { Authorization: `Bearer ${token}` }];
  return body
    ? sendOnce(address, body, headers)
    : (request(address, { headers }) as Promise<Answer>);
}

export function stream(token: string, after: number, hear: (message: Message) => void): WebSocket {
  const address = addressOf("stream");
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  socket.onopen = () => socket.send(JSON.stringify({ token, after }));
  socket.onmessage = ({ data }: MessageEvent<string>) => hear(parse(data) as Message);
  return socket;
}
