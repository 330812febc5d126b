/** The commands that take a world further, as they would be typed. */

import { DAY } from "../town/calendar";
import { present } from "../town/present";
import { town } from "../town/town";

const quoted = (word: string) => (/^[\w./:@-]+$/.test(word) ? word : `"${word}"`);

export function Command({ verb }: { verb: "view" | "serve" }) {
  return <code>{`townsfolk ${verb} ${quoted(present.value.address)}`}</code>;
}

export function RunCommand() {
  const { address, model, time } = present.value;
  const days = Math.floor((time - town.start) / DAY) + 1;
  const flag = model ? ` --model ${quoted(model)}` : "";
  return <code>{`townsfolk run --world ${quoted(address)} --for ${days}d${flag}`}</code>;
}
