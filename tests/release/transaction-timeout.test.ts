import { delimiter } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { postgresSink } from "sealtrail/postgres";
import { expect, it } from "vitest";
import { many, seed, workplace } from "../cli/run.ts";
import { stallReader } from "../cli/stall.ts";
import { holdTables, newTarget } from "../postgres/fixtures.ts";
import { condaBin } from "../support/conda.ts";

// The setting came with PostgreSQL 17. The helper takes the server that `pg_config` leads to when it loads.
process.env.PATH = `${await condaBin("postgresql=18")}${delimiter}${process.env.PATH}`;
const { describePostgres } = await import("../support/postgres.ts");

const RECORDS = 3000;

describePostgres(
  "a role with a transaction_timeout",
  (postgres) => {
    async function storeWithin(timeoutMs) {
      await postgres.sql("ALTER ROLE owner RESET transaction_timeout");
      const target = newTarget(postgres);
      await seed(postgresSink(target), many(RECORDS));
      await postgres.sql(`ALTER ROLE owner SET transaction_timeout = ${timeoutMs}`);
      return target;
    }

    it("exports whole into a reader that stalls for longer", async () => {
      const { schema } = await storeWithin(2000);
      const readOn = await stallReader(
        workplace({ SEALTRAIL_DB: postgres.url }),
        `export --schema ${schema}`,
      );
      await sleep(4000);
      const { code, stdout } = await readOn();
      expect(code).toBe(0);
      expect(stdout.trim().split("\n")).toHaveLength(RECORDS);
    });

    it("is told of the setting when it ends a transaction", async () => {
      const target = await storeWithin(0);
      await holdTables(target);
      await postgres.sql("ALTER ROLE owner SET transaction_timeout = 1000");
      await expect(seed(postgresSink(target), many(1))).rejects.toMatchObject({
        reason: "timeout",
        message: expect.stringContaining("Raise transaction_timeout"),
      });
    });
  },
  { ownCluster: true },
);
