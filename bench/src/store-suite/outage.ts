import { createAuditService, type StoreSink } from "sealtrail";
import { writeFailed } from "sealtrail/internal";
import { databaseSink } from "../stores/service.ts";
import { SAMPLE_SHARE, type Site } from "./protocol.ts";
import { logMany } from "./writes.ts";

/** Leaves a journal behind, as a process does that ends while its store is down. */
export async function leaveJournal(site: Site): Promise<void> {
  const real = await databaseSink(site.place, site);
  const sink: StoreSink = {
    ...real,
    openStore(settings) {
      const store = real.openStore(settings);
      const ledger = Object.create(store.ledger, {
        commit: { value: () => Promise.reject(writeFailed("The store is down.")) },
      });
      return { reader: store.reader, ledger, close: () => store.close() };
    },
  };
  const service = createAuditService({ sink, secretKey: site.place.secretKey });
  logMany(service, site.size * SAMPLE_SHARE);
  await service.close({ timeoutMs: 100 });
}
