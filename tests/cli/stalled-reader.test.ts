import { readFileSync, statSync } from "node:fs";
import { createAuditService, sqliteSink } from "sealtrail";
import { expect, onTestFinished, test } from "vitest";
import { openSqlite } from "../support/raw-sqlite.ts";
import { SECRET_KEY } from "../support/scratch.ts";
import { workplace } from "./run.ts";
import { stallReader } from "./stall.ts";

const RECORDS = 3000;

test.each(["export", "export --proof"])(
  "`%s` into a reader that stalls holds back neither the log nor an erasure",
  async (line) => {
    const place = workplace();
    const details = "x".repeat(300);
    await place.seed(
      Array.from({ length: RECORDS }, (_, n) => ({ principal_id: n ? "u_b" : "u_gone", details })),
    );
    const readOn = await stallReader(place, line);

    const service = createAuditService({ sink: sqliteSink({ path: place.path }), secretKey: SECRET_KEY });
    onTestFinished(() => service.close());
    for (let n = 0; n < 5; n++) await service.log({ action: "note.added" });
    // A reader that held its view would keep the log from being emptied.
    const database = openSqlite(place.path);
    database.exec("PRAGMA busy_timeout = 5000");
    expect(database.prepare("PRAGMA wal_checkpoint(TRUNCATE)").get()).toMatchObject({ busy: 0 });
    database.close();
    expect(statSync(`${place.path}-wal`).size).toBe(0);

    expect(await service.eraseGDPRData("u_gone")).toMatchObject({ erased: 1 });
    for (const file of [place.path, `${place.path}-wal`])
      expect(readFileSync(file).includes("u_gone")).toBe(false);

    const { code, stdout } = await readOn();
    expect(code).toBe(0);
    expect(stdout.split("\n").filter((text) => text.includes("order.read"))).toHaveLength(RECORDS);
  },
);
