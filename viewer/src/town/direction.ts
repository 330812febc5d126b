const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/gu;

/** By most of its letters. A browser goes by the first, which is often a name's. */
export function directionOf(text: string): "rtl" | "ltr" {
  const leftward = text.match(RIGHT_TO_LEFT)?.length;
  return leftward && 2 * leftward > (text.match(/\p{L}/gu)?.length ?? 0) ? "rtl" : "ltr";
}
