import pg from "pg";
import { expect, it, onTestFinished, vi } from "vitest";
import { describePostgres } from "../support/postgres.ts";
import { scratchFolder } from "../support/scratch.ts";
import {
  actionsIn,
  eventually,
  holdTables,
  newTarget,
  PAYOUT,
  problemsOf,
  relayTo,
  serviceOn,
} from "./fixtures.ts";

function spoolingOn(target, folder = scratchFolder(), options = {}) {
  vi.stubEnv("SEALTRAIL_DIR", folder);
  onTestFinished(() => vi.unstubAllEnvs());
  return serviceOn(target, { spool: {}, ...options });
}

// An error event that nobody hears fails the whole run, as it would end an app.
describePostgres(
  "an outage of PostgreSQL",
  (postgres) => {
    async function whileDown(mode, work) {
      await postgres.stop(mode);
      try {
        await work();
      } finally {
        await postgres.start();
      }
    }

    it.each(["fast", "immediate"])(
      "is survived by idle connections (%s stop), the app's pool included",
      async (mode) => {
        const target = newTarget(postgres);
        const pool = new pg.Pool({ connectionString: postgres.url });
        onTestFinished(() => pool.end());
        const services = [serviceOn(target), serviceOn({ pool, schema: target.schema })];
        for (const service of services) await service.query();
        await whileDown(mode, () => eventually(() => expect(pool.totalCount).toBe(0)));
        for (const service of services) await service.execute(PAYOUT, () => service.log({ action: "after" }));
        expect(await actionsIn(services[0])).toEqual(["after", "after"]);
        expect(services.flatMap(({ warnings }) => warnings)).toEqual([]);
      },
    );

    it.each(["fast", "immediate"])(
      "is survived in mid-transaction (%s stop), while the gate refuses",
      async (mode) => {
        const target = newTarget(postgres);
        const service = spoolingOn(target);
        await service.flush();
        await holdTables(target);
        service.log({ action: "in.flight" });
        await eventually(async () =>
          expect(await postgres.sql("SELECT FROM pg_locks WHERE NOT granted")).toHaveLength(1),
        );
        await whileDown(mode, async () => {
          service.log({ action: "meanwhile" });
          const dispatch = vi.fn();
          await expect(service.execute(PAYOUT, dispatch)).rejects.toMatchObject({ reason: "unavailable" });
          expect(dispatch).not.toHaveBeenCalled();
          // A fast stop may end the session that holds the tables first, which lets the commit through.
          const spooled = expect.toBeOneOf(mode === "fast" ? [1, 2] : [2]);
          await eventually(() =>
            expect(service.health()).toMatchObject({ spooled, error: { reason: "unreachable" } }),
          );
        });
        expect(await actionsIn(service)).toEqual(["in.flight", "meanwhile"]);
        expect(await problemsOf(service)).toEqual([]);
        expect(service.health()).toMatchObject({ ok: true, spooled: 0, dropped: 0 });
      },
    );

    it("has a later process replay the spool, without a subject who was erased meanwhile", async () => {
      const target = newTarget(postgres);
      const folder = scratchFolder();
      const earlier = spoolingOn(target, folder);
      await earlier.flush();
      await whileDown("fast", async () => {
        for (const principal_id of ["usr_a", "u_b"])
          earlier.log({ action: "spooled", principal_id, details: principal_id });
        expect(await earlier.close({ timeoutMs: 200 })).toEqual({ spooled: 2, lost: 0 });
      });
      await serviceOn(target).eraseGDPRData("usr_a");
      const later = spoolingOn(target, folder);
      expect((await later.query()).records.map(({ details }) => details)).toEqual(["u_b", undefined]);
      expect(JSON.stringify(await postgres.sql(`SELECT * FROM ${target.schema}.audit_log`))).not.toContain(
        "usr_a",
      );
      expect(await problemsOf(later)).toEqual([]);
    });

    /** A service whose next statement that holds `text` meets `disturb` on its way to the server. */
    async function disturbedAt(text, disturb) {
      const relay = await relayTo(postgres.url);
      const target = { ...newTarget(postgres), connectionString: relay.url };
      const service = spoolingOn(target, scratchFolder(), { outbox: false });
      await service.flush();
      let isDisturbed = false;
      onTestFinished(() => expect(isDisturbed).toBe(true));
      relay.pass = (_, link) => {
        if (isDisturbed || !link.statements.some((statement) => statement.text.includes(text))) return true;
        isDisturbed = true;
        return disturb(link);
      };
      return service;
    }

    it("stores once a spooled record whose commit was never acknowledged", async () => {
      const service = await disturbedAt("COMMIT", ({ client, upstream }) => {
        upstream.unpipe(client).once("data", () => client.destroy());
        return upstream.resume();
      });
      await service.log({ action: "once" });
      expect(await actionsIn(service)).toEqual(["once"]);
      expect(await problemsOf(service)).toEqual([]);
    });

    it("admits at the gate when only the answer to its anchor was lost", async () => {
      const service = await disturbedAt("COMMIT", ({ client, upstream }) => {
        upstream.unpipe(client).once("data", () => client.destroy());
        return upstream.resume();
      });
      expect(await service.execute(PAYOUT, () => {})).toMatchObject({ audit_status: "complete" });
      expect((await service.query({ kind: "execution" })).records).toHaveLength(2);
    });

    it("admits at the gate over a pooled connection that had died unseen", async () => {
      const service = await disturbedAt("BEGIN", ({ client }) => void client.resetAndDestroy());
      expect(await service.execute(PAYOUT, () => {})).toMatchObject({ audit_status: "complete" });
      expect(service.warnings).toEqual([]);
    });
  },
  { ownCluster: true },
);
