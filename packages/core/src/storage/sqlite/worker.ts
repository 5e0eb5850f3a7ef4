import { parentPort, workerData } from "node:worker_threads";
import { Mutex } from "../../base/mutex.ts";
import { Keyring } from "../../format/keys.ts";
import { startJob } from "../jobs.ts";
import { Ledger } from "../ledger/ledger.ts";
import { explainFault } from "./faults.ts";
import { FileReader } from "./file-reader.ts";
import { FileWriter } from "./file-writer.ts";
import { type Call, DONE, FAILED, type Reply, type WorkerSetup } from "./protocol.ts";

function createTarget(setup: WorkerSetup): object {
  if (!setup.file) return { run: startJob(setup.job) };
  const { file, writer } = setup;
  if (!writer) return new FileReader(file);
  const { settings, secrets } = writer;
  const keys = new Keyring(secrets);
  const database = new FileWriter(file, secrets.generated ? secrets.current : undefined);
  return Object.assign(new Ledger(database, { ...settings, keys: () => keys }), {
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
    if (!setup.file) throw error;
    const { code, message, reason } = explainFault(error, setup.file.path, "write to");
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
