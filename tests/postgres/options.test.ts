import { inspect } from "node:util";
import pg from "pg";
import { createAuditService } from "sealtrail";
import { migratePostgres, postgresSink } from "sealtrail/postgres";
import { expect, it } from "vitest";
import { freePort } from "../support/postgres.ts";

const connectionString = "postgres://app:hunter2@127.0.0.1:6543/shop";

function errorOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

it.each([
  [{ connectionString: undefined }, "either connectionString or pool"],
  [{ connectionString, pool: new pg.Pool() }, "either connectionString or pool"],
  [{ connectionString: "" }, "connectionString: expected postgres://"],
  [{ connectionString: "host=127.0.0.1 password=hunter2" }, "connectionString: expected postgres://"],
  [
    { connectionString: "postgres://app:hunter2@127.0.0.1:port/shop" },
    "connectionString: expected postgres://",
  ],
  [{ connectionString: "postgres://app:12/hunter2@127.0.0.1/shop" }, "percent-encoded"],
  [{ connectionString: "postgres://app:12?hunter2@127.0.0.1/shop" }, "percent-encoded"],
  [{ connectionString: "postgres://app:12#hunter2@127.0.0.1/shop" }, "percent-encoded"],
  [{ connectionString: `${connectionString}?sslrootcert=no-such.pem` }, "no-such.pem cannot be read"],
  [{ connectionString: "postgres://app:hunter2@127.0.0.1:1,127.0.0.2:1/shop" }, "a list of hosts"],
  [{ pool: new pg.Client(connectionString) }, "pool: expected a pg.Pool"],
  [{ connectionString, schema: "" }, "schema:"],
  [{ connectionString, schema: "é".repeat(32) }, "schema: expected at most 63 bytes"],
  [{ connectionString, table: "audit" }, "table"],
])("refuses bad options %#, and quotes no password", (options, words) => {
  const error = errorOf(() => postgresSink(options));
  expect(error).toMatchObject({
    code: "AUDIT_PLUGIN_INVALID_INPUT",
    message: expect.stringContaining(words),
  });
  expect(inspect(error, { depth: null, showHidden: true })).not.toContain("hunter2");
});

it("needs a secretKey", () => {
  expect(() => createAuditService({ sink: postgresSink({ connectionString }) })).toThrow(/secretKey/);
});

it("names the spool by the store's place, whatever the credentials and their spelling", () => {
  const nameOf = (options) => postgresSink(options).spoolName;
  const name = nameOf({ connectionString });
  expect(name).not.toMatch(/hunter2|app/);
  expect(nameOf({ connectionString: " postgresql://other:p%2F@127.0.0.1:6543/shop?user=a@b\r\n" })).toBe(
    name,
  );
  expect(nameOf({ pool: new pg.Pool({ host: "127.0.0.1", port: 6543, database: "shop" }) })).toBe(name);
  expect(nameOf({ connectionString, schema: "other" })).not.toBe(name);
  expect(nameOf({ connectionString: `${connectionString}2` })).not.toBe(name);
});

it("says where it found no server", async () => {
  const address = `127.0.0.1:${await freePort()}`;
  await expect(
    migratePostgres({ connectionString: `postgres://app:hunter2@${address}/shop` }),
  ).rejects.toMatchObject({
    code: "AUDIT_PLUGIN_SINK_INIT_FAILED",
    reason: "unreachable",
    message: expect.stringContaining(`${address}/shop (schema sealtrail)`),
  });
});
