type Read = Promise<ReadableStreamReadResult<Uint8Array>>;

/** Bun and workerd hand over a large body in pieces. Smaller ones are a stream's. */
const MIN_PIECE_BYTES = 4096;
const MAX_PIECED_BYTES = 4 * 1024 * 1024;

export interface FollowedResponse {
  /** To be sent in place of the one given. */
  response: Response;
  /** The size of a body that was all there. `undefined` for one that streams. */
  size: number | undefined;
}

export interface StreamObserver {
  sent(chunk: Uint8Array): void;
  ended(isComplete: boolean): void;
}

/** @hono/node-server keeps a body as it was given, and writes it far faster until `body` is touched. */
function keptBodyOf(response: Response): unknown {
  const key = Object.getOwnPropertySymbols(response).find(({ description }) => description === "cache");
  return key && Reflect.get(response, key)?.[1];
}

/** A body from memory is all there before the event loop turns. Gives its chunks. */
async function readIfWhole(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  reads: Read[],
): Promise<Uint8Array[] | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const turn = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), 0);
  });
  const chunks: Uint8Array[] = [];
  try {
    for (let size = 0, mayGoOn = true; ; ) {
      const read = reader.read();
      reads.push(read);
      const result = await Promise.race([read, turn]).catch(() => undefined);
      if (result?.done) return chunks;
      if (!mayGoOn || !(result?.value instanceof Uint8Array)) return undefined;
      chunks.push(result.value);
      size += result.value.length;
      mayGoOn = result.value.length >= MIN_PIECE_BYTES && size < MAX_PIECED_BYTES;
    }
  } finally {
    clearTimeout(timer);
  }
}

/** The Fetch API shows every body as a stream. This tells which really are, and passes those on unbuffered. */
export async function followBody(response: Response, observer?: StreamObserver): Promise<FollowedResponse> {
  const kept = keptBodyOf(response);
  if (typeof kept === "string" || kept instanceof Uint8Array)
    return { response, size: Buffer.byteLength(kept) };
  const { status, statusText, headers } = response;
  // Bun chooses a missing type as it sends, by what the body was made from, which reading it would hide.
  const read = "Bun" in globalThis && !headers.has("content-type") ? response.clone() : response;
  if (!read.body || read.body.locked) return { response, size: 0 };

  const init = { status, statusText, headers: new Headers(headers) };
  const reader = read.body.getReader();
  const reads: Read[] = [];
  const chunks = await readIfWhole(reader, reads);
  if (chunks) {
    const whole = chunks.length === 1 ? (chunks[0] as Uint8Array) : Buffer.concat(chunks);
    observer?.sent(whole);
    return {
      response: read === response ? new Response(whole as BodyInit, init) : response,
      size: whole.length,
    };
  }
  if (read !== response) response.body?.cancel().catch(() => {});

  const source: UnderlyingDefaultSource<Uint8Array> = {
    async pull(controller): Promise<void> {
      const { done, value } = await (reads.shift() ?? reader.read()).catch((error: unknown) => {
        observer?.ended(false);
        throw error;
      });
      if (done) {
        observer?.ended(true);
        controller.close();
      } else {
        observer?.sent(value);
        controller.enqueue(value);
      }
    },
    cancel(reason): Promise<void> {
      observer?.ended(false);
      return reader.cancel(reason);
    },
  };
  return { response: new Response(new ReadableStream(source, { highWaterMark: 0 }), init), size: undefined };
}
