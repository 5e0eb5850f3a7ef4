export interface Reply {
  status: number;
  head: string;
  bodyBytes: number;
}

const CONTENT_LENGTH = /\r\ncontent-length: (\d+)/i;

/** Frames one connection's responses: as little HTTP/1.1 as a client without pipelining needs. */
export class ResponseReader {
  #unread = "";
  #reply?: Reply;
  #chunked = false;
  /** What remains of the body, or of the current chunk with its line end. */
  #skip = 0;
  #last = false;

  /** Takes bytes as latin1 text, and gives the response once it is whole. */
  read(text: string): Reply | undefined {
    this.#unread += text;
    const reply = this.#reply ?? this.#readHead();
    if (!reply) return undefined;
    do {
      const skipped = Math.min(this.#skip, this.#unread.length);
      this.#unread = this.#unread.slice(skipped);
      this.#skip -= skipped;
      if (this.#skip > 0) return undefined;
      if (!this.#chunked || this.#last) {
        this.#reply = undefined;
        return reply;
      }
    } while (this.#readChunkSize(reply));
    return undefined;
  }

  #readHead(): Reply | undefined {
    const head = this.#takeUntil("\r\n\r\n");
    if (head === undefined) return undefined;
    const length = CONTENT_LENGTH.exec(head)?.[1];
    this.#chunked = length === undefined;
    this.#last = false;
    this.#skip = Number(length ?? 0);
    this.#reply = { status: Number(head.slice(9, 12)), head, bodyBytes: this.#skip };
    return this.#reply;
  }

  #readChunkSize(reply: Reply): boolean {
    const line = this.#takeUntil("\r\n");
    if (line === undefined) return false;
    const size = Number.parseInt(line, 16);
    reply.bodyBytes += size;
    this.#skip = size + 2;
    this.#last = size === 0;
    return true;
  }

  #takeUntil(end: string): string | undefined {
    const at = this.#unread.indexOf(end);
    if (at < 0) return undefined;
    const taken = this.#unread.slice(0, at);
    this.#unread = this.#unread.slice(at + end.length);
    return taken;
  }
}
