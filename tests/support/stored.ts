import { sqliteSink } from "sealtrail";
import { keySource, openTrail, scanPages, verifyRecords, verifyStore } from "sealtrail/internal";
import { SECRET_KEY } from "./scratch.ts";

/** Of every kind, in chain order. */
export async function recordsIn({ reader }) {
  const records = [];
  for (const { chain, last_seq } of await reader.chains()) {
    for await (const { result } of scanPages(
      reader,
      { chain, after: 0, through: last_seq },
      { name: "records" },
    ))
      records.push(...result);
  }
  return records;
}

/** What a SQLite file holds, read as a tool would: every record in chain order, and the verdict on them. */
export async function readStore(path) {
  const trail = openTrail(sqliteSink({ path }), { secretKey: SECRET_KEY });
  try {
    return {
      records: await recordsIn(trail),
      verification: await verifyStore(trail),
      incomplete: await trail.reader.incomplete(),
    };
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
