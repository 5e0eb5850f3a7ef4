export { type MigrateOptions, type Migration, migratePostgres } from "./migrate.ts";
export type { PostgresOptions, PostgresPool } from "./options.ts";
export { postgresSink } from "./sink.ts";
