import { randomUUID } from "node:crypto";
import { connect, type Socket } from "node:net";
import { createHistogram, performance, type RecordableHistogram } from "node:perf_hooks";
import { type Reply, ResponseReader } from "./response.ts";
import type { Exchange } from "./traffic.ts";

/** What one or more runs of a generator add up to. */
export class LoadTally {
  readonly microseconds: RecordableHistogram = createHistogram();
  seconds: number = 0;
  /** The time for which the generator's event loop was at work. */
  busySeconds: number = 0;
}

interface Connection {
  socket: Socket;
  onReply?(reply: Reply): void;
  onLoss?(error: Error): void;
}

const LATE_ANSWER_MS = 60_000;
const GATE_COMPLETE = /\r\naudit-status: complete/i;
const readBuffer = Buffer.allocUnsafe(64 * 1024);

function open(port: number): Connection {
  const reader = new ResponseReader();
  const callback = (bytes: number): boolean => {
    const reply = reader.read(readBuffer.toString("latin1", 0, bytes));
    if (reply) connection.onReply?.(reply);
    return true;
  };
  const socket = connect({
    host: "127.0.0.1",
    port,
    noDelay: true,
    onread: { buffer: readBuffer, callback },
  });
  const connection: Connection = { socket };
  socket.on("error", (error) => connection.onLoss?.(error));
  socket.on("close", () => connection.onLoss?.(new Error("The server closed a connection.")));
  return connection;
}

/** Keep-alive connections, each of which sends its next request when the last is answered. */
export class LoadGenerator {
  /** Counted over every run, warm-up included. */
  answered = 0;
  wrong = 0;
  firstWrong?: string;

  readonly #connections: Connection[];
  readonly #traffic: Exchange[];
  readonly #expectGate: boolean;
  #sent = 0;

  constructor(ports: number[], connections: number, traffic: Exchange[], expectGate: boolean) {
    this.#connections = Array.from({ length: connections }, (_, n) =>
      open(ports[n % ports.length] as number),
    );
    this.#traffic = traffic;
    this.#expectGate = expectGate;
  }

  /** Sends at least one request on every connection, and waits for every answer. */
  async run(seconds: number, tally: LoadTally = new LoadTally()): Promise<void> {
    const loop = performance.eventLoopUtilization();
    const start = performance.now();
    const deadline = start + seconds * 1000;
    const giveUp = (): void => this.close(new Error("A request was not answered within a minute."));
    const watchdog = setTimeout(giveUp, seconds * 1000 + LATE_ANSWER_MS);
    const record = (ms: number): void => tally.microseconds.record(Math.ceil(ms * 1000));
    try {
      await Promise.all(this.#connections.map((connection) => this.#drive(connection, deadline, record)));
    } finally {
      clearTimeout(watchdog);
    }
    tally.seconds += (performance.now() - start) / 1000;
    tally.busySeconds += performance.eventLoopUtilization(loop).active / 1000;
  }

  close(error?: Error): void {
    for (const { socket } of this.#connections) socket.destroy(error);
  }

  #drive(connection: Connection, deadline: number, record: (ms: number) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      let sentAt = performance.now();
      let exchange = this.#send(connection.socket);
      connection.onLoss = reject;
      connection.onReply = (reply) => {
        const now = performance.now();
        record(now - sentAt);
        this.#check(exchange, reply);
        if (now >= deadline) return resolve();
        sentAt = now;
        exchange = this.#send(connection.socket);
      };
    });
  }

  #send(socket: Socket): Exchange {
    const exchange = this.#traffic[this.#sent++ % this.#traffic.length] as Exchange;
    exchange.requestId.write(randomUUID(), "latin1");
    socket.cork();
    for (const part of exchange.parts) socket.write(part);
    socket.uncork();
    return exchange;
  }

  #check({ label, status, bodyBytes }: Exchange, reply: Reply): void {
    this.answered++;
    const gateDone = !this.#expectGate || GATE_COMPLETE.test(reply.head);
    if (reply.status === status && reply.bodyBytes === bodyBytes && gateDone) return;
    this.wrong++;
    this.firstWrong ??= `${label} should give ${status} with ${bodyBytes} bytes, and gave ${reply.bodyBytes} bytes after ${JSON.stringify(reply.head)}`;
  }
}
