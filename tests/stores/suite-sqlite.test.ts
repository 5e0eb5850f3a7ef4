import { join } from "node:path";
import { sqliteSink } from "sealtrail";
import { storeSuite } from "sealtrail/testing";
import { describe, it } from "vitest";
import { scratchFolder } from "../support/scratch.ts";

storeSuite({ describe, it }, () => {
  const path = join(scratchFolder(), "audit.db");
  return { sink: () => sqliteSink({ path }) };
});
