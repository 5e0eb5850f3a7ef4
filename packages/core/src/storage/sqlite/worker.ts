import { parentPort, workerData } from "node:worker_threads";
import { Mutex } from "../../base/mutex.ts";
import { Keyring } from "../../format/keys.ts";
import { ChainLedger } from "../ledger/ledger.ts";
import { PageRunner } from "../sql/page-runner.ts";
import { SqlReader } from "../sql/reader.ts";
import { FileDatabase, SharedFile } from "./database.ts";
import { explainFault } from "./faults.ts";
import { FileReader } from "./file-reader.ts";
import { type Call, DONE, FAILED, type Reply, type WorkerSetup } from "./protocol.ts";

function createTarget({ file, writer }: WorkerSetup): object {
  if (!file) return new PageRunner();
  if (!writer) {
    const driver = new FileReader(file);
    return Object.assign(new SqlReader(driver), { close: () => driver.close() });
  }
  const { settings, secrets } = writer;
  const keys = new Keyring(secrets);
  const database = new FileDatabase(new SharedFile(file, secrets.generated ? secrets.current : undefined));
  return Object.assign(new ChainLedger(database, { ...settings, keys: () => keys }), {
    close: () => database.close(),
  });
}

const setup: WorkerSetup = workerData;
const target = createTarget(setup) as Record<string, (...args: unknown[]) => unknown>;
const mutex = new Mutex();

async function answer({ method, args }: Call): Promise<Reply> {
  try {
    return { result: await target[method]?.(...args) };
  } catch (error) {
    const { code, message, reason } = explainFault(
      error,
      setup.file?.path ?? "in PostgreSQL",
      setup.writer ? "write to" : "read",
    );
    return { error: { code, message, reason } };
  }
}

parentPort?.on("message", (call: Call) =>
  mutex.run(async () => {
    const reply = await answer(call);
    if (!call.signal) return parentPort?.postMessage(reply);
    Atomics.store(call.signal, 0, reply.error ? FAILED : DONE);
    Atomics.notify(call.signal, 0);
  }),
);
