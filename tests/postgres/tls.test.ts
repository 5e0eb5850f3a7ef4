import { execFileSync } from "node:child_process";
import { chownSync, rmSync } from "node:fs";
import { join } from "node:path";
import { migratePostgres } from "sealtrail/postgres";
import { afterAll, beforeAll, expect, it } from "vitest";
import { workplace } from "../cli/run.ts";
import { describePostgres, runSqlAt, serverFolder, serverUser } from "../support/postgres.ts";
import { actionsIn, eventually, serviceOn, urlWith } from "./fixtures.ts";

describePostgres(
  "PostgreSQL with a private CA",
  (postgres) => {
    let folder = "";
    const file = (name) => join(folder, name);
    const urlOf = (search, hostname = "localhost") => urlWith(postgres.url, { hostname, search });
    const trusting = (mode) => `sslmode=${mode}&sslrootcert=${file("ca.pem")}`;

    beforeAll(async () => {
      folder = serverFolder();
      const certify = (name, subject, more = "") =>
        execFileSync(
          "openssl",
          `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key -out ${name}.pem -subj /CN=${subject}${more}`.split(
            " ",
          ),
          { cwd: folder, stdio: "pipe" },
        );
      certify("ca", "private");
      certify("server", "localhost", " -CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:localhost");
      if (serverUser) chownSync(file("server.key"), serverUser.uid, serverUser.gid);
      const settings = { ssl: "on", ssl_cert_file: file("server.pem"), ssl_key_file: file("server.key") };
      for (const [name, value] of Object.entries(settings))
        await postgres.sql(`ALTER SYSTEM SET ${name} = '${value}'`);
      await postgres.sql("SELECT pg_reload_conf()");
      await eventually(() => runSqlAt(urlOf(trusting("verify-full")), "SELECT 1"));
    });
    afterAll(() => rmSync(folder, { recursive: true, force: true }));

    it.each(["require", "verify-full"])(
      "records over TLS with sslmode=%s and the CA's file",
      async (mode) => {
        const name = `tls-${mode}`;
        const connectionString = urlOf(`${trusting(mode)}&application_name=${name}`);
        const service = serviceOn({ connectionString, schema: postgres.newSchema() });
        await service.log({ action: "kept" });
        expect(await actionsIn(service)).toEqual(["kept"]);
        const sql =
          "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = $1";
        expect(await postgres.sql(sql, [name])).toEqual([{ ssl: true }]);
      },
    );

    it.each(["sslmode=require", "sslrootcert=system", "sslrootcert=system&sslmode=disable"])(
      "refuses %s without the CA, and says how to name it",
      async (search) => {
        await expect(migratePostgres({ connectionString: urlOf(search) })).rejects.toMatchObject({
          reason: "tls",
          message: expect.stringContaining("Name its CA's file with sslrootcert="),
        });
      },
    );

    it("takes sslrootcert=system for the roots that Node trusts", async () => {
      const { run } = workplace({
        SEALTRAIL_DB: urlOf("sslrootcert=system"),
        NODE_EXTRA_CA_CERTS: file("ca.pem"),
      });
      expect(await run("migrate")).toMatchObject({ code: 0 });
    });

    it("refuses a certificate that is another host's", async () => {
      await expect(
        migratePostgres({ connectionString: urlOf(trusting("verify-full"), "127.0.0.1") }),
      ).rejects.toMatchObject({ reason: "tls", message: expect.stringContaining("altnames") });
    });
  },
  { ownCluster: true },
);
