import { openTrail, verifyStore } from "sealtrail/internal";
import { postgresSink } from "sealtrail/postgres";
import { expect, it, onTestFinished } from "vitest";
import { buildProgram, startProgram } from "../support/child.ts";
import { describePostgres } from "../support/postgres.ts";
import { SECRET_KEY, scratchFolder } from "../support/scratch.ts";
import { recordsIn } from "../support/stored.ts";
import { eventually, newTarget } from "./fixtures.ts";

const CLIENTS_PER_METHOD = 3;

/** Sends observed and gated requests to every app until it is stopped. */
function startLoad(ports) {
  const answers = [];
  let sent = 0;
  let isRunning = true;
  const client = async (port, method) => {
    while (isRunning) {
      const user = `user-${sent++}`;
      const response = await fetch(`http://127.0.0.1:${port}/`, { method, headers: { "x-user": user } });
      await response.text();
      answers.push({ port, method, user, status: response.status });
    }
  };
  const methods = Array(CLIENTS_PER_METHOD).fill(["GET", "POST"]).flat();
  const clients = Promise.allSettled(ports.flatMap((port) => methods.map((method) => client(port, method))));
  const stop = () => {
    isRunning = false;
    return clients;
  };
  onTestFinished(stop);
  return {
    answers,
    stop,
    /** Waits until, from now on, every app has answered 30 gated requests with that status. */
    gatesAnswer(status) {
      const start = answers.length;
      return eventually(() => {
        const recent = answers.slice(start).filter((one) => one.method === "POST" && one.status === status);
        for (const port of ports)
          expect(recent.filter((one) => one.port === port).length).toBeGreaterThan(30);
      });
    },
  };
}

describePostgres(
  "the drill",
  (postgres) => {
    it("loses and doubles nothing when PostgreSQL is killed under four busy processes", {
      timeout: 180_000,
    }, async () => {
      // Under this default, an immediate stop loses the last commits of anyone who relies on it.
      await postgres.sql("ALTER DATABASE postgres SET synchronous_commit = off");
      const target = newTarget(postgres);
      const program = await buildProgram('import "./postgres/drill-app.ts";');
      const env = { SEALTRAIL_SECRET_KEY: SECRET_KEY, SEALTRAIL_DIR: scratchFolder() };
      const apps = ["hono", "fastify", "express", "hono"].map((framework) =>
        startProgram(program, { args: [framework, JSON.stringify(target)], env }),
      );
      const load = startLoad(await Promise.all(apps.map((app) => app.nextLine())));
      await load.gatesAnswer(200);
      for (let round = 0; round < 2; round++) {
        await postgres.stop("immediate");
        await load.gatesAnswer(503);
        await postgres.start();
        await load.gatesAnswer(200);
      }
      expect((await load.stop()).filter(({ status }) => status === "rejected")).toEqual([]);
      for (const { child } of apps) child.stdin.end();
      const ends = await Promise.all(apps.map(({ ended }) => ended));
      expect(ends.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
      expect(ends.map(({ stderr }) => stderr).join("")).not.toContain(new URL(postgres.url).password);

      const trail = openTrail(postgresSink(target), { secretKey: SECRET_KEY });
      onTestFinished(() => trail.close());
      const records = await recordsIn(trail);
      const requests = records.filter(({ kind }) => kind === "request");
      expect(requests.map(({ principal_id, status }) => `${principal_id} ${status}`).sort()).toEqual(
        load.answers.map(({ user, status }) => `${user} ${status}`).sort(),
      );
      expect(load.answers.filter(({ method, status }) => method === "GET" && status !== 200)).toEqual([]);

      const ran = ends.flatMap(({ stdout }) => stdout.trim().split("\n").slice(1));
      const paid = load.answers.filter(({ method, status }) => method === "POST" && status === 200);
      expect(ran.sort()).toEqual(paid.map(({ user }) => user).sort());
      const anchored = new Set(records.map(({ execution }) => execution?.principal_ref));
      expect(ran.filter((user) => !anchored.has(user))).toEqual([]);
      // What stays open is an anchor whose acknowledgement was lost, and whose handler therefore never ran.
      const open = new Set((await trail.reader.incomplete()).map(({ anchor }) => anchor.principal_ref));
      expect(ran.filter((user) => open.has(user))).toEqual([]);

      expect(await verifyStore(trail)).toMatchObject({
        ok: true,
        problems: [],
        gaps: [],
        unstopped_runs: [],
      });
    });
  },
  { ownCluster: true },
);
