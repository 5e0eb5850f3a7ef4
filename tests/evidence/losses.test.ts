import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hold, verdictOf } from "sealtrail/internal";
import { describe, expect, test } from "vitest";
import { workplace } from "../cli/run.ts";
import { startReceiver } from "../forward/receiver.ts";
import { runSql } from "../support/raw-sqlite.ts";
import { SECRET_KEY, scratchFolder, scratchService } from "../support/scratch.ts";
import { rehashed, storeChain, withSystemRecord } from "./forgery.ts";
import { macOf } from "./independent-verifier.ts";
import {
  CONTROL,
  copyOf,
  exportOf,
  keyring,
  logMany,
  moment,
  ORDER,
  smallStore,
  summary,
  TRAIL,
  trailAt,
  verifyExported,
} from "./trails.ts";

const retention = { maxAgeDays: 1e-9 };
const HOLD = { tenant_id: "acme", ...ORDER };
const REFUSED = { reason: "tampered" };

async function expectNothingGoes(service) {
  await expect(service.eraseGDPRData("usr_a")).rejects.toMatchObject(REFUSED);
  await expect(service.forTenant("acme").purge(ORDER)).rejects.toMatchObject(REFUSED);
  await expect(service.applyRetentionPolicy()).rejects.toMatchObject(REFUSED);
  expect((await service.query({ principal_id: "usr_a" })).records).toHaveLength(5);
}

/** A hold is placed and checkpoints are kept, and then the stopped store is put back as it was before. */
async function restoredStore() {
  const path = await smallStore();
  const backup = copyOf(path);
  const to = join(scratchFolder(), "kept");
  const { service } = scratchService({ path, checkpoints: { to } });
  await service.hold(HOLD);
  await service.close();
  copyFileSync(backup, path);
  return { path, to };
}

describe("a hold that was lost", () => {
  test("to a cut stops all removal, once a writer has sealed the control chain's head", async () => {
    const path = await smallStore();
    const tool = trailAt(path);
    await hold(tool, HOLD);
    const lines = await exportOf(tool);
    const [{ seq, hash }] = lines;
    const trail = lines.filter(({ chain }) => chain === TRAIL);
    const linked = withSystemRecord(trail, "audit.heads", { heads: [{ chain: CONTROL, seq, hash }] });
    storeChain(
      path,
      TRAIL,
      linked.map((one) => ({ ...one, mac: macOf(SECRET_KEY, one.hash) })),
    );
    storeChain(path, CONTROL, []);
    await expectNothingGoes(scratchService({ path, retention }).service);
  });

  test("to a restore under a running writer stops all removal", async () => {
    const { service, path } = scratchService({ path: await smallStore(), retention });
    await service.hold(HOLD);
    runSql(path, "DELETE FROM audit_log WHERE chain = ? OR seq > 12", CONTROL);
    await expectNothingGoes(service);
  });

  test("to a restore shows by the kept checkpoints, until that is acknowledged with a warning", async () => {
    const { path, to } = await restoredStore();
    const { service } = scratchService({ path, retention, checkpoints: { to } });
    await expectNothingGoes(service);
    expect(summary(await service.verifyChainIntegrity())).toContain(`chain_removed ${CONTROL} 1`);

    await service.hold(HOLD);
    await expect(service.applyRetentionPolicy()).rejects.toMatchObject(REFUSED);
    expect((await service.acknowledge(ORDER)).warning).toMatch(/^Legal holds may be missing/);
    const [{ system }] = (await service.query({ kind: "system", action: "audit.acknowledged" })).records;
    expect(system.holds_may_be_missing).toBe(true);
    await moment();
    expect(await service.applyRetentionPolicy()).toMatchObject({ kept: { held: 10 } });
    await service.release(HOLD);
    expect((await service.eraseGDPRData("usr_a")).erased).toBe(5);
    expect((await service.verifyChainIntegrity()).problems).toEqual([]);
  });

  test("shows to the commands by SEALTRAIL_CHECKPOINTS", async () => {
    const { path, to } = await restoredStore();
    const { run } = workplace({ SEALTRAIL_DB: path, SEALTRAIL_CHECKPOINTS: to });
    const [verified, erased, elsewhere] = await Promise.all([
      run("verify"),
      run("subject erase usr_a --yes"),
      run("verify", { SEALTRAIL_CHECKPOINTS: join(to, "none yet") }),
    ]);
    expect(verified.code).toBe(1);
    expect(erased.stderr).toContain("Nothing was erased");
    expect(elsewhere).toMatchObject({ code: 0, stdout: expect.stringContaining("No checkpoint is kept in") });
    expect((await run("acknowledge --by ops --reason restore --yes")).stdout).toContain(
      "Legal holds may be missing",
    );
    expect((await run("verify")).code).toBe(0);
  });

  test("cannot be ruled out while the kept checkpoints cannot be read", async () => {
    const to = join(scratchFolder(), "a file");
    writeFileSync(to, "");
    const { service } = scratchService({ path: await smallStore(), checkpoints: { to } });
    await expect(service.eraseGDPRData("usr_a")).rejects.toMatchObject({ reason: "checkpoints_unread" });
  });

  test("cannot be ruled out by an empty place once checkpoints were kept, until one is taken there", async () => {
    const path = await smallStore();
    await scratchService({ path, checkpoints: { to: scratchFolder() } }).service.close();
    const to = join(scratchFolder(), "not mounted");
    const { service } = scratchService({ path, checkpoints: { to } });
    await expect(service.eraseGDPRData("usr_a")).rejects.toMatchObject({ reason: "checkpoints_unread" });
    const checkpoint = await service.checkpoint();
    expect(readdirSync(to).map((name) => JSON.parse(readFileSync(join(to, name), "utf8")))).toEqual([
      checkpoint,
    ]);
    await service.eraseGDPRData("usr_a");
    expect((await service.query({ principal_id: "usr_a" })).records).toEqual([]);
  });
});

test.each([
  ["more", 8],
  ["fewer", 1],
])(
  "a copy that was forwarded through a failover verifies once that is acknowledged, with %s records since",
  async (_name, count) => {
    const { service, path } = scratchService();
    const receiver = await startReceiver();
    const forwardAll = async () => {
      const forwarder = service.forward({ name: "siem", url: receiver.url, format: "ndjson" });
      const hashes = (await exportOf(trailAt(path))).map(({ hash }) => hash);
      const sent = () => receiver.accepted.map(({ hash }) => hash);
      await expect.poll(sent, { timeout: 20_000 }).toEqual(expect.arrayContaining(hashes));
      await forwarder.stop();
    };
    await logMany(service, 9);
    await forwardAll();
    runSql(path, "DELETE FROM audit_log WHERE seq > 5");
    await logMany(service, count);
    await forwardAll();
    const { accepted } = receiver;
    expect(verdictOf(await verifyExported(accepted, keyring()))).toBe("tampered");

    await service.acknowledge(ORDER);
    await forwardAll();
    const checkpoint = await service.checkpoint();
    for (const lines of [accepted, accepted.toReversed()]) {
      expect(await verifyExported(lines, keyring(), { checkpoint })).toMatchObject({
        problems: [],
        checkpoints: [{ holds: true }],
        notes: expect.arrayContaining([expect.stringMatching(/lost in an acknowledged .*: 5\./)]),
      });
    }
    const publicKey = service.publicKey();
    expect(summary(await verifyExported(accepted, undefined, { checkpoint, publicKey }))).toEqual([
      "unvouched",
    ]);
    const forged = rehashed({ ...accepted[2], details: "forged" });
    expect(verdictOf(await verifyExported([...accepted, forged], keyring()))).toBe("tampered");

    const { run, save } = workplace();
    save("copy.ndjson", accepted.map((record) => JSON.stringify(record)).join("\n"));
    expect((await run("verify --file copy.ndjson")).code).toBe(0);
  },
);
