// All that is known of Prisma's internals. Its statements take longer to start than its commit, which has no hook.

interface Engine {
  transaction(action: string, headers: unknown, info: { id?: string; newTxId?: string }): Promise<unknown>;
}

/** By engine and transaction. */
const pendingWork = new WeakMap<Engine, Map<string | undefined, Promise<unknown>>>();

function pendingOn(engine: Engine): Map<string | undefined, Promise<unknown>> {
  const known = pendingWork.get(engine);
  if (known) return known;
  const pending = new Map<string | undefined, Promise<unknown>>();
  const { transaction } = engine;
  pendingWork.set(engine, pending);
  engine.transaction = (action, headers, info) => {
    const run = (): Promise<unknown> => transaction.call(engine, action, headers, info);
    return pending.get(info?.id ?? info?.newTxId)?.then(run) ?? run();
  };
  return pending;
}

/** Has the transaction's commit, rollback or next savepoint wait for `work`. */
export function holdPrismaCommit(tx: object, work: Promise<unknown>): void {
  const engine: Engine | undefined = Reflect.get(tx, "_engine");
  const id: string | undefined =
    Reflect.get(tx, Symbol.for("prisma.client.transaction.scope_context"))?.txId ??
    Reflect.get(tx, Symbol.for("prisma.client.transaction.id"));
  if (!engine?.transaction || id === undefined) return;
  const pending = pendingOn(engine);
  const all: Promise<unknown> = Promise.allSettled([pending.get(id), work]).then(
    () => pending.get(id) === all && pending.delete(id),
  );
  pending.set(id, all);
}
