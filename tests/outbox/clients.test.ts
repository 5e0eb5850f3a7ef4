import { drizzle as drizzleOnPg } from "drizzle-orm/node-postgres";
import { drizzle as drizzleOnPostgresJs } from "drizzle-orm/postgres-js";
import knex from "knex";
import { CamelCasePlugin, Kysely, PostgresDialect, sql } from "kysely";
import postgresJs from "postgres";
import { describe, expect, it, onTestFinished } from "vitest";
import { actionsIn, serviceOn } from "../postgres/fixtures.ts";
import { describePostgres } from "../support/postgres.ts";
import { inSavepoint, inTransaction, itKeepsTransactions, poolOn, started } from "./fixtures.ts";

const quietPool = (url) => poolOn(url).on("connect", (client) => client.on("error", () => {}));

function sqlOn(url) {
  const root = postgresJs(url, { onnotice() {} });
  onTestFinished(() => root.end({ timeout: 1 }));
  return root;
}

function ofPg(root) {
  const run = (tx, text) => tx.query(text);
  return {
    root,
    run,
    transaction: (work) => inTransaction(root, work),
    savepoint: (tx, work) =>
      inSavepoint(
        (text) => run(tx, text),
        () => work(tx),
      ),
  };
}

/** Drizzle and Knex nest transactions alike. */
const nesting = (root, run) => ({
  root,
  run,
  transaction: (work) => root.transaction(work),
  savepoint: (tx, work) => tx.transaction(work),
});

const CLIENTS = {
  pg: (url) => ofPg(quietPool(url)),
  "a pg that cannot tell its status": (url) =>
    ofPg(
      quietPool(url).on("connect", (client) => Object.assign(client, { getTransactionStatus: undefined })),
    ),
  "postgres.js"(url) {
    const root = sqlOn(url);
    return {
      root,
      run: (tx, text) => tx.unsafe(text),
      transaction: (work) => root.begin(work),
      savepoint: (tx, work) => tx.savepoint(work),
    };
  },
  Kysely(url) {
    const root = new Kysely({
      dialect: new PostgresDialect({ pool: quietPool(url) }),
      plugins: [new CamelCasePlugin()],
    });
    const run = (tx, text) => sql.raw(text).execute(tx);
    return {
      root,
      run,
      transaction: (work) => root.transaction().execute(work),
      savepoint: (tx, work) =>
        inSavepoint(
          (text) => run(tx, text),
          () => work(tx),
        ),
    };
  },
  "Drizzle on pg": (url) => nesting(drizzleOnPg(quietPool(url)), (tx, text) => tx.execute(text)),
  "Drizzle on postgres.js": (url) => nesting(drizzleOnPostgresJs(sqlOn(url)), (tx, text) => tx.execute(text)),
  Knex(url) {
    const root = knex({ client: "pg", connection: url, log: { warn() {} } });
    onTestFinished(() => root.destroy());
    return nesting(root, (tx, text) => tx.raw(text));
  },
};

describePostgres("an event in a transaction", (postgres) => {
  describe.each(Object.entries(CLIENTS))("of %s", (_name, connect) => {
    itKeepsTransactions(postgres, connect);
  });

  it("takes a schema whose name looks like parameters", async () => {
    const schema = `${postgres.newSchema()} ?$1`;
    onTestFinished(() => postgres.sql(`DROP SCHEMA "${schema}" CASCADE`));
    const { service } = await started(postgres, {}, { connectionString: postgres.url, schema });
    for (const [action, connect] of Object.entries(CLIENTS))
      await connect(postgres.url).transaction((tx) => service.log({ action }, { tx }));
    expect(await actionsIn(service)).toEqual(Object.keys(CLIENTS));
  });

  it.each(Object.keys(CLIENTS))("takes such a name from the first call of %s", async (action) => {
    const schema = `${postgres.newSchema()} ?$1'\\`;
    onTestFinished(() => postgres.sql(`DROP SCHEMA "${schema}" CASCADE`));
    const [service] = await CLIENTS[action](postgres.url).transaction(async (tx) => {
      const cold = serviceOn({ connectionString: postgres.url, schema });
      await cold.log({ action }, { tx });
      return [cold];
    });
    expect(await actionsIn(service)).toEqual([action]);
  });

  it("refuses a pg client whose COMMIT is already queued", async () => {
    const { service } = await started(postgres);
    await inTransaction(poolOn(postgres.url), async (tx) => {
      tx.query("COMMIT");
      await expect(service.log({ action: "late" }, { tx })).rejects.toMatchObject({
        reason: "no_transaction",
      });
    });
    expect(await actionsIn(service)).toEqual([]);
  });

  it("costs one statement", async () => {
    const { service } = await started(postgres);
    const statements = [];
    const root = knex({ client: "pg", connection: postgres.url }).on("query", (query) =>
      statements.push(query.sql),
    );
    onTestFinished(() => root.destroy());
    await root.transaction((tx) => service.log({ action: "one" }, { tx }));
    expect(statements.map((text) => text.split(/\W/)[0])).toEqual(["BEGIN", "INSERT", "COMMIT"]);
  });
});
