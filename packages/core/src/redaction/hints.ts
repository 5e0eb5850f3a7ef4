/**
 * Sources of patterns, one of which matches every text in which a search could find something. Most texts
 * match none. Two patterns are several times faster than one, because V8 can skip through a text for each.
 */
export interface Hint {
  /** Each alternative ends in one of the `MARKS`, and is tried only there. */
  marks?: string;
  /** Each alternative is five characters or longer. */
  words?: string;
}

const MARKS = "%=>:：@_$.-";
/** A full stop between sentences, or a separator in a date or a number. */
const NO_MARK = "(?<![0-8][.-]|\\.(?!\\w))";
const SHORTEST_WITH_SECRET = 8;

/** `others` is the inside of a character class, any of which passes the test too. */
export function testOf(hints: Hint[], others = ""): (text: string) => boolean {
  const marks = new RegExp(
    `[${others}${MARKS}]${NO_MARK}(?<=[${others}]|${hints.flatMap((hint) => hint.marks ?? []).join("|")})`,
  );
  const words = new RegExp(hints.flatMap((hint) => hint.words ?? []).join("|"));
  return (text) => marks.test(text) || (text.length >= SHORTEST_WITH_SECRET && words.test(text));
}
