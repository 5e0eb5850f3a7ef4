export interface Decoded {
  text: string;
  /** For each index of `text`, and for its end, the index in the encoded text. */
  origins: number[];
}

/** One character: a UTF-8 sequence, or a single byte. */
const ESCAPE = /%[c-f][\da-f](?:%[89ab][\da-f]){1,3}|%[\da-f]{2}/iy;

/** Decodes a text and remembers positions, so that a secret found in it can be masked where it stands. */
export function decodeWithOrigins(encoded: string): Decoded {
  let text = "";
  const origins: number[] = [];
  for (let index = 0; index < encoded.length; ) {
    ESCAPE.lastIndex = index;
    const sequence = encoded[index] === "%" ? ESCAPE.exec(encoded)?.[0] : undefined;
    // The platform's decoders throw inside for each bad sequence, which is slow.
    text += sequence ? Buffer.from(sequence.replaceAll("%", ""), "hex").toString() : encoded[index];
    while (origins.length < text.length) origins.push(index);
    index += sequence?.length ?? 1;
  }
  origins.push(encoded.length);
  return { text, origins };
}
