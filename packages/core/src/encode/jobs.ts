import { pageEncoder } from "./lines.ts";

export const ENCODE_JOBS = { encode: pageEncoder };
