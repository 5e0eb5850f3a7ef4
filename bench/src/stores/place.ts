import { join } from "node:path";

/** Where one trial's servers write. */
export interface Place {
  dir: string;
  schema: string;
  secretKey: string;
}

/** Read from the environment, which servers inherit, so that a password is on no command line. */
export const POSTGRES_URL = "SEALTRAIL_TEST_POSTGRES_URL";

export const sqliteFile = ({ dir }: Place): string => join(dir, "audit.db");
export const ownLogFile = ({ dir }: Place): string => join(dir, `${process.pid}.jsonl`);
