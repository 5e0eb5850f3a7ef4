import { createRedactor } from "../../packages/core/src/redaction/redactor.ts";

export { createRedactor };
export const redactor = createRedactor({});

export const R = "[REDACTED]";
export const CUT = "[TRUNCATED]";
/** A secret with no shape of its own: only its name or its place can give it away. */
export const X = "Zq7Xv9Kw3Jt5";

// Assembled here, so that secret scanners do not take the repository for a leak.
const base64url = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
export const JWT = `${base64url({ alg: "HS256" })}.${base64url({ sub: "u1" })}.${X}`;
export const STRIPE_KEY = ["sk", "live", X + X].join("_");
export const PEM = ["-----BEGIN RSA PRIVATE", `KEY-----\n${X}\n-----END RSA PRIVATE`, "KEY-----"].join(" ");
export const CARD = "4242424242424242";

export const bytesOf = (value) => Buffer.byteLength(JSON.stringify(value) ?? "");
export const depthOf = (value) =>
  typeof value === "object" && value !== null ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
export const nest = (levels, inner, wrap) => Array.from({ length: levels }).reduce(wrap, inner);
export const fail = () => {
  throw new Error(X);
};
