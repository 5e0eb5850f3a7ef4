type Read = Promise<ReadableStreamReadResult<Uint8Array>>;

export interface FollowedResponse {
  /** To be sent in place of the one given. */
  response: Response;
  /** The size of a body that was all there. `undefined` for one that streams. */
  size: number | undefined;
}

export interface StreamObserver {
  sent(bytes: number): void;
  ended(isComplete: boolean): void;
}

/** @hono/node-server keeps a body as it was given, and writes it far faster until `body` is touched. */
function keptBodyOf(response: Response): unknown {
  const key = Object.getOwnPropertySymbols(response).find(({ description }) => description === "cache");
  return key && Reflect.get(response, key)?.[1];
}

/** A body from memory gives its one chunk and its end before the event loop turns. */
async function readIfWhole(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  reads: Read[],
): Promise<Uint8Array | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const turn = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), 0);
  });
  const read = (): Promise<Awaited<Read> | undefined> => {
    const result = reader.read();
    reads.push(result);
    return Promise.race([result, turn]).catch(() => undefined);
  };
  const first = await read();
  const last = first && !first.done ? await read() : first;
  clearTimeout(timer);
  return last?.done ? (first?.value ?? new Uint8Array()) : undefined;
}

/** The Fetch API shows every body as a stream. This tells which really are, and passes those on unbuffered. */
export async function followBody(response: Response, observer?: StreamObserver): Promise<FollowedResponse> {
  const kept = keptBodyOf(response);
  if (typeof kept === "string" || kept instanceof Uint8Array)
    return { response, size: Buffer.byteLength(kept) };
  const { status, statusText, headers, body } = response;
  if (!body || body.locked) return { response, size: 0 };

  const init = { status, statusText, headers: new Headers(headers) };
  const reader = body.getReader();
  const reads: Read[] = [];
  const whole = await readIfWhole(reader, reads);
  if (whole) return { response: new Response(whole as BodyInit, init), size: Buffer.byteLength(whole) };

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
        observer?.sent(Buffer.byteLength(value));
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
