import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type AuditRecord,
  type AuditService,
  type AuditServiceOptions,
  createAuditService,
  type Execution,
  type Kind,
  sqliteSink,
} from "@sealtrail/core";
import type { AdapterOptions } from "@sealtrail/core/adapter";
import { assert } from "../assert.ts";
import type { Answer, BuildApp, Call, SuiteApp, SuiteRoute } from "./app.ts";
import { Client, type Received } from "./client.ts";
import { Faults } from "./faults.ts";

/** A dummy secret, which must be absent from every stored byte and log line. */
export const X = "xQ7dummySecretValue9Zk";
const PATIENCE_MS = 15_000;

/** What each case checks, by its title. */
export type Cases = Record<string, (fixture: Fixture) => Promise<void>>;
type Options = AuditServiceOptions & Pick<AdapterOptions<unknown>, "principal" | "tenant">;

/** Takes a line such as `GET /users/:id`. */
export function route(
  line: string,
  handle: SuiteRoute["handle"] = () => ({ body: "ok" }),
  rest: Partial<SuiteRoute> = {},
): SuiteRoute {
  const [method, path] = line.split(" ") as [SuiteRoute["method"], string];
  return { method, path, handle, ...rest };
}

/** Checks the fields that are named. One expected to be `undefined` must be absent. */
export function assertFields(actual: object | undefined, expected: Record<string, unknown>): void {
  assert.ok(actual);
  const named = Object.keys(expected).map((name) => [name, Reflect.get(actual, name)]);
  assert.deepEqual(Object.fromEntries(named), expected);
}

export async function eventually<Value>(read: () => Value | Promise<Value>): Promise<NonNullable<Value>> {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(5)) {
    const value = await read();
    if (value) return value;
  }
  assert.fail(`Waited in vain for ${read}`);
}

/** Lets a test hold a handler at one point. */
export function latch(): { opened: Promise<void>; open(): void } {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

function authenticate(call: Call): Answer | undefined {
  const refusal = call.header("x-refuse");
  if (refusal) return { status: Number(refusal), body: "refused" };
  const user = call.header("x-user");
  if (user === undefined) return undefined;
  call.set("user", { id: decodeURIComponent(user) });
  call.set("tenant", { id: "acme" });
  return undefined;
}

/** The trail of one app that is under test. */
export class Trail {
  readonly service: AuditService;
  readonly faults: Faults = new Faults();
  readonly warnings: string[] = [];
  readonly #folder: string = mkdtempSync(join(tmpdir(), "sealtrail-adapter-"));

  constructor(options: AuditServiceOptions) {
    this.service = createAuditService({
      sink: this.faults.around(sqliteSink({ path: join(this.#folder, "audit.db") })),
      secretKey: "the-adapter-suite-signs-with-this-key",
      instance: "suite",
      logger: { warn: (line) => this.warnings.push(line) },
      ...options,
      gate: { timeoutMs: PATIENCE_MS, ...options.gate },
    });
  }

  /** Waits for `count` records, and checks that there are no more. Oldest first. */
  async records(count: number, kind: Kind = "request"): Promise<AuditRecord[]> {
    const read = async (): Promise<AuditRecord[]> =>
      (await this.service.query({ kind, limit: 1000 })).records;
    await eventually(async () => (await read()).length >= count);
    await sleep(20);
    const records = await read();
    assert.equal(records.length, count, `records of the kind ${kind}`);
    return records.reverse();
  }

  async record(kind?: Kind): Promise<AuditRecord> {
    return (await this.records(1, kind))[0] as AuditRecord;
  }

  async execution(ref: Pick<Received, "headers"> | string | undefined): Promise<Execution> {
    const audit_ref = String(typeof ref === "object" ? ref.headers["audit-ref"] : ref);
    const instance = (await this.service.query({ kind: "execution" })).records[0]?.instance_id ?? "";
    const found = await this.service.executions.resolve({ instance, audit_ref });
    assert.ok(found.answer === "found", `The execution is ${found.answer}.`);
    return found.record;
  }

  /** Waits for an execution's final observation. */
  finalOf(ref: Parameters<Trail["execution"]>[0]): Promise<NonNullable<Execution["final"]>> {
    return eventually(async () => (await this.execution(ref)).final);
  }

  /** Searches the store's own files, and the log. */
  async assertAbsent(...secrets: string[]): Promise<void> {
    await this.service.flush();
    const bytes = readdirSync(this.#folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.name.endsWith("-shm"))
      .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"))
      .join();
    assert.ok(bytes.includes('"path":"/'), "The files hold readable records.");
    for (const secret of secrets)
      assert.ok(!`${bytes}${this.warnings}`.includes(secret), `${secret} leaked.`);
  }

  async close(): Promise<void> {
    this.faults.clear();
    await this.service.close({ timeoutMs: 1000 });
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

export interface Served {
  client: Client;
  /** What the app's error handler was given. */
  errors: unknown[];
}

/** Everything that one test starts. */
export class Fixture {
  readonly #build: BuildApp;
  readonly #closers: (() => unknown)[] = [];

  constructor(build: BuildApp) {
    this.#build = build;
  }

  async audited(routes: SuiteRoute[], options: Options = {}): Promise<Served & { trail: Trail }> {
    const { principal, tenant, ...rest } = options;
    const trail = new Trail(rest);
    this.#closers.push(() => trail.close());
    // A short gate.timeoutMs must not be spent on opening the store.
    await trail.service.flush();
    return { trail, ...(await this.serve(routes, { service: trail.service, principal, tenant })) };
  }

  async serve(routes: SuiteRoute[], options?: SuiteApp["options"]): Promise<Served> {
    const errors: unknown[] = [];
    const built = await this.#build({
      options,
      routes,
      authenticate,
      onError: (thrown) => errors.push(thrown),
    });
    const { server } = built;
    this.#closers.push(() => {
      server.close().closeAllConnections();
      return built.close?.();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return { client: new Client((server.address() as AddressInfo).port), errors };
  }

  async close(): Promise<void> {
    for (const close of this.#closers.reverse()) await close();
  }
}
