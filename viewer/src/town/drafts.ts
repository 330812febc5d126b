/** What the visitor is typing or has just sent. It outlives its field, which a tab may hide. */

import { type Signal, signal } from "@preact/signals";

interface Draft {
  text: Signal<string>;
  /** The words that are on their way. */
  pending: Signal<string>;
  trouble: Signal<string>;
}

const drafts = new Map<string, Draft>();

export function draftOf(field: string): Draft {
  const draft = drafts.get(field) ?? { text: signal(""), pending: signal(""), trouble: signal("") };
  drafts.set(field, draft);
  return draft;
}
