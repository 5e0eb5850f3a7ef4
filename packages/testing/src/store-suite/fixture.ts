import {
  type AuditRecord,
  type AuditService,
  type AuditServiceOptions,
  createAuditService,
  type StoreSink,
} from "@sealtrail/core";
import {
  type Draft,
  FORMAT_VERSION,
  keySource,
  newStamp,
  openTrail,
  type Store,
  scanPages,
  type Trail,
  toDraft,
  verifyStore,
} from "@sealtrail/core/internal";
import { assert } from "../assert.ts";

export const SECRET_KEY = "the-store-suite-signs-with-this-key-1";
export const OTHER_KEY = "the-store-suite-signs-with-this-key-2";
export const DAY_MS = 86_400_000;

/** A place that holds no store yet. */
export interface FreshStore {
  /** Each call gives a sink on that same store, as a new process would make it. */
  sink(): StoreSink;
  /** Called when the test has closed all that it opened. */
  remove?(): unknown;
}

/** What each case checks, by its title. */
export type Cases = Record<string, (store: Fixture) => Promise<void>>;

/** A record's facts, with the time in epoch milliseconds. */
export type Facts = Partial<Omit<AuditRecord, "time">> & { at?: number };

/** A record as it waits for its seal. Unlike `log`, this sets any field, and redacts nothing. */
export function draftOf({ at, ...facts }: Facts): Draft {
  const { principal_id, request_id, via, session_ref, ip, trace_id, ...unnamed } = facts;
  const { path, target, targets, details, idempotency_key, ...envelope } = unnamed;
  const usual = { kind: "event", action: "thing.done", outcome: "success", severity: "info" } as const;
  return toDraft(
    { v: FORMAT_VERSION, instance_id: "default", ...newStamp(at), ...usual, ...envelope },
    { principal_id, request_id, via, session_ref, ip, trace_id },
    { path, target, targets, details, idempotency_key },
  );
}

export function actionsOf(records: readonly AuditRecord[]): string[] {
  return records.map(({ action }) => action);
}

export function times<Value>(count: number, make: (index: number) => Value): Value[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** One test's store, and everything that the test opens on it. */
export class Fixture {
  readonly #fresh: FreshStore;
  readonly #opened: { close(): Promise<unknown> }[] = [];
  #writer: Store | undefined;
  #trail: Trail | undefined;

  constructor(fresh: FreshStore) {
    this.#fresh = fresh;
  }

  service(options: AuditServiceOptions = {}): AuditService {
    const service = createAuditService({
      sink: this.#fresh.sink(),
      secretKey: SECRET_KEY,
      previousKeys: [],
      instance: "default",
      spool: false,
      logger: { warn: () => {} },
      ...options,
      // The suite checks what is stored, on a machine that may be busy.
      gate: { timeoutMs: 30_000, ...options.gate },
    });
    this.#opened.push(service);
    return service;
  }

  /** The store as a tool sees it. */
  get trail(): Trail {
    this.#trail ??= this.openTrail();
    return this.#trail;
  }

  openTrail(secretKey: string = SECRET_KEY, previousKeys: string[] = []): Trail {
    const trail = openTrail(this.#fresh.sink(), { secretKey, previousKeys });
    this.#opened.push(trail);
    return trail;
  }

  /** The store below any service, which records no run. */
  get writer(): Store {
    if (!this.#writer) {
      const keys = keySource({ secretKey: SECRET_KEY, previousKeys: [] }, {}, true);
      const settings = { instance: "default", capacity: Number.POSITIVE_INFINITY, createSealed: true, keys };
      this.#writer = this.#fresh.sink().openStore(settings);
      this.#opened.push(this.#writer);
    }
    return this.#writer;
  }

  async commit(drafts: Draft[], resent: boolean = false): Promise<void> {
    await this.writer.ledger.commit({ drafts, resent, steps: [] });
  }

  write(records: readonly Facts[]): Promise<void> {
    return this.commit(records.map(draftOf));
  }

  /** Of every kind, in chain order. */
  async records(): Promise<AuditRecord[]> {
    const records: AuditRecord[] = [];
    const { reader } = this.trail;
    for (const { chain, last_seq } of await reader.chains()) {
      for await (const { result } of scanPages(
        reader,
        { chain, after: 0, through: last_seq },
        { name: "records" },
      ))
        records.push(...result);
    }
    return records;
  }

  async assertVerifies(): Promise<void> {
    const { ok, problems } = await verifyStore(this.trail);
    assert.deepEqual({ ok, problems }, { ok: true, problems: [] });
  }

  async close(): Promise<void> {
    for (const opened of this.#opened) await opened.close();
    await this.#fresh.remove?.();
  }
}
