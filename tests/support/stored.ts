import { sqliteSink } from "sealtrail";
import { keySource, openTrail, verifyRecords } from "sealtrail/internal";
import { SECRET_KEY } from "./scratch.ts";

/** What a SQLite file holds, read as a tool would: every record in chain order, and the verdict on them. */
export async function readStore(path) {
  const trail = openTrail(sqliteSink({ path }), { secretKey: SECRET_KEY });
  try {
    const records = [];
    await trail.scan((page) => records.push(...page));
    return { records, verification: await trail.verify(), incomplete: await trail.incomplete() };
  } finally {
    await trail.close();
  }
}

export function parseLines(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** Verifies what a write-only sink received as whole chains, so that a hole or a fork shows. */
export async function problemsIn(records, keys = { secretKey: SECRET_KEY }) {
  const inOrder = records.toSorted((a, b) => a.chain.localeCompare(b.chain));
  return (await verifyRecords({ records: inOrder, complete: true }, keySource(keys, {}, false)())).problems;
}
