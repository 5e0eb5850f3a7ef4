export type Write = (this: unknown, chunk?: unknown, encoding?: unknown, callback?: unknown) => unknown;
export type Writer = { write: Write; end: Write };

const STATUS_LINE = /^HTTP\/1\.[01] (\d{3})/;

/** A WebSocket library answers on the socket itself, and no response object learns of it. */
export function watchHandshake(socket: Writer, onAnswer: (status: number) => void): void {
  const { write, end } = socket;
  const tapped = (send: Write): Write =>
    function (...given): unknown {
      Object.assign(socket, { write, end });
      const status = STATUS_LINE.exec(String(given[0]))?.[1];
      if (status) onAnswer(Number(status));
      return send.apply(this, given);
    };
  Object.assign(socket, { write: tapped(write), end: tapped(end) });
}
