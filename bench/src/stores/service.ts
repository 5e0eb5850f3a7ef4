import { createWriteStream } from "node:fs";
import { finished } from "node:stream/promises";
import { type AuditService, createAuditService, type StoreSink, sqliteSink, streamSink } from "sealtrail";
import type { Variant } from "../variants.ts";
import { ownLogFile, type Place, POSTGRES_URL, sqliteFile } from "./place.ts";

type ServiceOptions = NonNullable<Parameters<typeof createAuditService>[0]>;

export async function databaseSink(place: Place, store: Variant["store"]): Promise<StoreSink> {
  if (store === "sqlite") return sqliteSink({ path: sqliteFile(place) });
  const { postgresSink } = await import("sealtrail/postgres");
  return postgresSink({ connectionString: process.env[POSTGRES_URL] as string, schema: place.schema });
}

export async function openService(
  place: Place,
  { store }: Pick<Variant, "store">,
  options?: ServiceOptions,
): Promise<{ service: AuditService; close(): Promise<void> }> {
  const file = store === "file" ? createWriteStream(ownLogFile(place)) : undefined;
  const sink = file ? streamSink(file) : await databaseSink(place, store);
  const service = createAuditService({ ...options, sink, secretKey: place.secretKey });
  return {
    service,
    async close() {
      await service.close();
      if (file) await finished(file.end());
    },
  };
}
