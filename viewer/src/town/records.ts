/** What the server sends. `server.ts` turns each ISO time into `Seconds` on the way in. */

/** Game time, as seconds since 1970. It has no zone. */
export type Seconds = number;
export type Tile = readonly [x: number, y: number];

export interface Room {
  name: string;
  things: { name: string; tile: Tile }[];
  tile: Tile;
  floor: [y: number, first: number, last: number][];
}

/** In minutes of the day. `week`, if days differ, has a stretch for each from Monday. */
export interface Hours {
  start: number;
  end: number;
  week: ([number, number] | null)[];
}

export interface Place {
  name: string;
  about: string;
  rooms: Room[];
  private: boolean;
  outdoor: boolean;
  hours: Hours | null;
  gone: boolean;
}

export interface Resident {
  name: string;
  first_name: string;
  age: number | null;
  persona: string;
  goal: string;
  home: string;
  work: string | null;
  bed: string;
  joined: Seconds | null;
  left: Seconds | null;
}

export interface Present {
  world: number;
  /** Changes when residents or places are added or removed. */
  edition: number;
  time: Seconds;
  step: number;
  /** Everything said before this has been recorded. */
  settled: Seconds;
  state: "waking" | "running" | "saved" | "replay";
  /** Whether players can enter it. Its clock then follows the wall, at `speed`. */
  served: boolean;
  speed: number;
  dummy: boolean;
  /** The world as a command would name it, and its model if a command must name that too. */
  address: string;
  model: string | null;
}

export interface Weights {
  recency: number;
  importance: number;
  relevance: number;
  decay: number;
}

export interface Town {
  name: string;
  start: Seconds;
  ground: string[];
  trodden: [x: number, y: number, ways: number][];
  /** If the map has a picture of its own, its pixels to a tile. */
  art_tile_size: number | null;
  places: Place[];
  residents: Resident[];
  /** Those who had ever entered when the page opened. */
  players: string[];
  retrieval: Weights;
  seconds_per_tile: number;
  stretch_seconds: number;
  opening: Seconds | null;
  present: Present;
  /** Whether a replay leaves out private words, and what was made from them. */
  withheld?: boolean;
}

export interface Action {
  id: number;
  resident: string;
  time: Seconds;
  until: Seconds;
  manner: string;
  activity: string;
  spot: string;
  partner: string | null;
  path: Tile[];
}

export interface Line {
  conversation: number;
  time: Seconds;
  speaker: string;
  listeners: string[];
  text: string;
}

export interface Stretch {
  actions: Action[];
  lines: Line[];
  changes: { time: Seconds; object: string; state: string }[];
}

/** Which fields it has depends on its kind, and there are kinds that this page does not know. */
export interface Happening {
  id: string;
  time: Seconds;
  kind: string;
  resident?: string | null;
  residents?: string[];
  /** Of a conversation: all who spoke in it, if they may be more than those who began it. */
  speakers?: string[];
  meeting?: boolean;
  player?: string;
  deed?: string;
  conversation?: number;
  place?: string;
  object?: string | null;
  state?: string;
  activity?: string;
  title?: string;
  hosting?: boolean;
  goal?: string;
  text?: string;
  joined?: string[];
  left?: string[];
  built?: string[];
  gone?: string[];
  about?: string;
  chair?: string;
  tally?: Record<string, number>;
  votes?: { id: number; resident: string; choice: string }[];
  /** One of a game's own actions, in words, and the number that its outcome shares. */
  action?: string;
  attempt?: number;
  asked_by?: string | null;
  done?: boolean;
  order?: string | null;
  target?: string;
  name?: string;
  value?: string | number | boolean;
  sender?: string;
  to?: string[] | null;
  shared?: boolean;
  label?: string | null;
  words?: string;
  game?: string;
  round?: number;
  choices?: Record<string, string>;
  payoff?: number;
}

export interface Chronicle {
  happenings: Happening[];
  /** By conversation. */
  speakers: Record<number, string[] | undefined>;
  /** The last row of each table that it was drawn from. */
  read: Record<string, number>;
}

export interface Memory {
  id: number;
  time: Seconds;
  kind: string;
  source: string;
  text: string;
  importance: number;
  evidence: number[];
  teller: string | null;
  conversation: number | null;
}

export interface Chosen {
  question: string;
  options: string[];
  choice: string;
  odds: Record<string, number> | null;
  by: string;
}

export interface Choice extends Chosen {
  id: number;
  time: Seconds;
  kind: string;
  /** Those that were in its prompt. */
  memories: number[];
  reason: string | null;
}

export interface Stream {
  step: number;
  memories: Memory[];
  choices: Choice[];
  /** What those choices had in their prompts, beyond `memories`. */
  cited: Memory[];
  retrievals: { time: Seconds; memories: number[] }[];
}

export interface Entry {
  start: Seconds;
  end: Seconds;
  activity: string;
  place: string;
  manner: string;
  memory: number | null;
  parts: Entry[];
}

export interface MindState {
  summary: string;
  new_goals: string[];
  plan: Entry[];
  revisions: Entry[];
  calendar: { start: Seconds; end: Seconds; place: string; title: string; hosting: boolean }[];
  topics: { text: string }[];
  attention: string;
  /** What it has done so far, on a day when it was dormant. */
  routine: { time: Seconds; until: Seconds; activity: string; place: string }[];
}

export interface Reason extends Partial<Chosen> {
  kind: string;
  text: string;
  time: Seconds | null;
  because: Reason[];
  source?: string;
  teller?: string | null;
  conversation?: number | null;
}

export interface Knower {
  resident: string;
  time: Seconds;
  from: string | null;
  conversation: number | null;
  words: string | null;
  stance: string;
}

export interface Trace {
  topic: string;
  knowers: Knower[];
  denials: Knower[];
}

export interface Tie {
  residents: [string, string];
  time: Seconds;
  how: string;
  talked: Seconds | null;
}

export interface Answer {
  resident: string;
  time: Seconds;
  answer: string | null;
  by: string;
  trust: number | null;
  confided: boolean;
  convinced: boolean;
  memories: { id: number; text: string }[];
  sources: { title: string; text: string }[];
  decisions: (Chosen & { memories: number[] })[];
}

export interface Criterion {
  name: string;
  about: string;
}

export interface Feedback {
  note: string;
  feedback: {
    criterion: string;
    verdict: string | null;
    quote: string | null;
    comment: string | null;
  }[];
}

export interface Spending {
  calls: number;
  input_tokens: number;
  cached_tokens: number;
  output_tokens: number;
  fallbacks: number;
  remembered: number;
  cost_usd: number | null;
}

export interface Bill extends Spending {
  time: Seconds;
  models: string[];
  by_task: Record<string, Spending>;
}
