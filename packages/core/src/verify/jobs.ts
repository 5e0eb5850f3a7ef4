import { pageInspector } from "./inspect.ts";

export const VERIFY_JOBS = { inspect: pageInspector };
