export { type MigrateOptions, type Migration, migratePostgres } from "./migrate.ts";
export type { PostgresOptions, PostgresPool } from "./options.ts";
export { postgresOutbox } from "./outbox/source.ts";
export { postgresSink } from "./sink.ts";
