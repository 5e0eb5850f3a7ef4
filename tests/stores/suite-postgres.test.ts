import { postgresSink } from "sealtrail/postgres";
import { storeSuite } from "sealtrail/testing";
import { describe, it } from "vitest";
import { describePostgres } from "../support/postgres.ts";

describePostgres("the store suite on PostgreSQL", (postgres) => {
  storeSuite({ describe, it }, () => {
    const schema = postgres.newSchema();
    return { sink: () => postgresSink({ connectionString: postgres.url, schema }) };
  });
});
