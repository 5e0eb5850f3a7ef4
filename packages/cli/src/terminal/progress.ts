import { counted } from "./output.ts";

const REFRESH_MS = 250;
const CLEAR_LINE = "\r\u001b[K";

/** Shows work that takes a while on one line of a terminal, and nothing anywhere else. */
export async function withProgress<Result>(
  doing: string,
  work: (report: (records: number) => void) => Promise<Result>,
  isWanted: boolean = true,
): Promise<Result> {
  if (!isWanted || !process.stderr.isTTY) return work(() => {});
  const started = Date.now();
  let done = 0;
  const timer = setInterval(() => {
    const seconds = Math.floor((Date.now() - started) / 1000);
    process.stderr.write(
      `${CLEAR_LINE}${doing}: ${done > 0 ? `${counted(done, "record")}, ` : ""}${seconds} s`,
    );
  }, REFRESH_MS);
  try {
    return await work((records) => {
      done = records;
    });
  } finally {
    clearInterval(timer);
    process.stderr.write(CLEAR_LINE);
  }
}
