import { AuditError } from "../base/errors.ts";
import { Key, Keyring } from "../format/keys.ts";
import type { Store, StoreSettings, StoreSink } from "../ports/store.ts";
import { Trail } from "../trail/trail.ts";

type Warn = (message: string) => void;

/** The secret in a key file that lies beside the store although another key is configured. */
function leftoverSecret(sink: StoreSink, { keys }: StoreSettings): string | undefined {
  try {
    const secret = sink.volatile ? undefined : sink.generatedSecret?.(false);
    return secret === undefined || keys().find(new Key(secret).id) ? undefined : secret;
  } catch {
    // There is no such file, as is usual.
    return undefined;
  }
}

async function takeOver(sink: StoreSink, settings: StoreSettings, secret: string, warn: Warn): Promise<void> {
  const { handOver, isOnlyKey } = await import("../trail/hand-over.ts");
  const configured = settings.keys();
  const secrets = configured.secrets();
  const both = new Keyring({ ...secrets, previous: [...secrets.previous, secret] });
  const generated = new Key(secret);
  const trail = new Trail(sink.openStore({ ...settings, keys: () => both }), () => both, []);
  try {
    if (!(await isOnlyKey(trail.reader, generated))) return;
    await handOver(trail, generated);
    configured.takeOverJournals(generated);
    warn("The configured key has taken over from the generated one, which is retired. Delete secret.key.");
  } catch (error) {
    if (!(error instanceof AuditError)) throw error;
    if (error.reason === "no_store") return;
    if (!["tampered", "unknown_key", "held"].includes(error.reason ?? "")) throw error;
    // Recording must go on, though the new key cannot vouch for the old records.
    await trail.ledger.saveState({ [`key/${configured.current.id}`]: "active" });
    warn(
      `The generated key was not retired. ${error.message} New records are sealed with the configured key. To ` +
        "verify the old ones, add the text of secret.key to SEALTRAIL_PREVIOUS_KEYS.",
    );
  } finally {
    await trail.close();
  }
}

/** Opens a service's store. If a configured key replaces the generated one, writes wait until that is recorded. */
export function openStoreWithHandOver(sink: StoreSink, settings: StoreSettings, warn: Warn): Store {
  const store = sink.openStore(settings);
  const secret = leftoverSecret(sink, settings);
  if (secret === undefined) return store;
  let takingOver: Promise<void> | undefined;
  let isDone = false;
  const commit: Store["ledger"]["commit"] = async (batch) => {
    takingOver ??= takeOver(sink, settings, secret, warn).catch((error) => {
      takingOver = undefined;
      throw error;
    });
    await takingOver;
    isDone = true;
    return store.ledger.commit(batch);
  };
  // A record under the configured key would rule out the hand-over at the next start.
  const commitNow: Store["commitNow"] = (batches) => isDone && (store.commitNow?.(batches) ?? false);
  return { ...store, commitNow, ledger: { ...store.ledger, commit } };
}
