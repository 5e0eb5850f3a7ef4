export interface LogOptions {
  /** The app's PostgreSQL transaction, as pg, postgres.js, Kysely, Drizzle, Knex or Prisma gives it. */
  tx: object;
}
