import type { Mode } from "./session.ts";

const SILENCE_MARGIN_MS = 2000;

// Every statement has an index that serves it. The planner may not think so while its statistics are
// missing or stale, and would then sort a whole chain for each page of it.
const PLANNER = { enable_seqscan: "'off'", enable_bitmapscan: "'off'", jit: "'off'" };

function mode(begin: string, statementTimeoutMs: number, expressions: Record<string, string>): Mode {
  const settings = Object.entries({
    ...PLANNER,
    ...expressions,
    statement_timeout: `'${statementTimeoutMs}'`,
    lock_timeout: "'3s'",
  });
  const setLocal = settings.map(([name, value]) => `set_config('${name}', ${value}, true)`).join(", ");
  return {
    begin: [{ text: begin }, { text: `SELECT WHERE concat(${setLocal}) IS NULL` }],
    answerTimeoutMs: statementTimeoutMs + SILENCE_MARGIN_MS,
  };
}

/** READ COMMITTED, because a guard that follows a lock must see what its last holder did. */
const BEGIN_WRITING = "BEGIN ISOLATION LEVEL READ COMMITTED";
const WRITE_TIMEOUT_MS = 8000;
const WRITE_SETTINGS = {
  synchronous_commit:
    "CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END",
  // Ends an erasure or a migration whose process froze or lost its network while it held rows.
  idle_in_transaction_session_timeout: "'5s'",
  // That timeout does not run while a statement is half received. These notice a machine that died then.
  tcp_keepalives_idle: "'5'",
  tcp_keepalives_interval: "'1'",
  tcp_keepalives_count: "'5'",
};

export const WRITING: Mode = mode(BEGIN_WRITING, WRITE_TIMEOUT_MS, WRITE_SETTINGS);

/** For a transaction that is one append, whose plan does not depend on its values. */
export const APPENDING: Mode = {
  ...mode(BEGIN_WRITING, WRITE_TIMEOUT_MS, { ...WRITE_SETTINGS, plan_cache_mode: "'force_generic_plan'" }),
  isRepeated: true,
};

export function readingWithin(timeoutMs: number): Mode {
  return mode("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", Math.ceil(timeoutMs), {
    idle_in_transaction_session_timeout: "'1min'",
    // A duration must come back with every digit that was sealed.
    extra_float_digits: "'3'",
  });
}

export const READING: Mode = readingWithin(120_000);
