import { createWriteStream } from "node:fs";
import { finished } from "node:stream/promises";
import type { AuditService, AuditServiceOptions, StoreSink } from "sealtrail";
import { load } from "../builds.ts";
import type { Variant } from "../variants.ts";
import { ownLogFile, type Place, POSTGRES_URL, sqliteFile } from "./place.ts";

type Storage = Pick<Variant, "store" | "baseline">;

export async function databaseSink(place: Place, storage: Storage): Promise<StoreSink> {
  if (storage.store === "sqlite") return (await load(storage, "")).sqliteSink({ path: sqliteFile(place) });
  const { postgresSink } = await load(storage, "/postgres");
  return postgresSink({ connectionString: process.env[POSTGRES_URL] as string, schema: place.schema });
}

export async function openService(
  place: Place,
  storage: Storage,
  options?: AuditServiceOptions,
): Promise<{ service: AuditService; close(): Promise<void> }> {
  const { createAuditService, streamSink } = await load(storage, "");
  const file = storage.store === "file" ? createWriteStream(ownLogFile(place)) : undefined;
  const sink = file ? streamSink(file) : await databaseSink(place, storage);
  const service = createAuditService({ ...options, sink, secretKey: place.secretKey });
  return {
    service,
    async close() {
      await service.close();
      if (file) await finished(file.end());
    },
  };
}
