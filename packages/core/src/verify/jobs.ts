import { lineInspector } from "./inspect-lines.ts";

export const VERIFY_JOBS = { inspectLines: lineInspector };
