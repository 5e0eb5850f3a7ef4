import * as z from "zod/mini";
import type { AuditStatus } from "../../base/errors.ts";
import { hasMethod } from "../../base/input.ts";
import { nameSchema, sourceSchema } from "../../gate/inputs.ts";
import type { ExecutionRef, SourceAudit } from "../../record/execution.ts";

type HeaderBag = Pick<Headers, "get"> | Readonly<Record<string, unknown>>;

/** A leaf's response from any HTTP client, its headers, or the result of its `execute()`. */
export type SourceInput = { readonly headers: HeaderBag } | HeaderBag | SourceAudit;

/** `undefined` removes a header: a gateway that copies its leaf's must not send them as its own. */
export type AuditHeaders = Record<string, string | undefined>;

/** What the adapter sends in place of running the handler. */
export interface Refusal {
  status: 401 | 503;
  headers: Record<string, string>;
  body: string;
}

export const PROBLEMS = {
  401: { title: "Unauthorized", detail: "This operation needs an authenticated caller." },
  503: {
    title: "Service Unavailable",
    detail: "The operation was not run, because it could not be audited.",
  },
} as const;

const leafSchema = z.extend(sourceSchema, { instance: nameSchema, audit_ref: nameSchema });

const UNFIT = /[^\x21-\x24\x26-\x7e]+/g;

/** An instance or a ref may be any text, and a header's value may not. */
function encoded(text: string): string {
  return text.search(UNFIT) === -1 ? text : text.replace(UNFIT, encodeURIComponent);
}

export function auditHeaders(ref: ExecutionRef, status: AuditStatus, source?: SourceAudit): AuditHeaders {
  return {
    "Audit-Instance": encoded(ref.instance),
    "Audit-Ref": encoded(ref.audit_ref),
    "Audit-Status": status,
    "Audit-Source-Instance": source && encoded(source.instance),
    "Audit-Source-Ref": source && encoded(source.audit_ref),
    "Audit-Source-Status": source?.audit_status,
  };
}

/** Says nothing of the cause, which is for the log. */
export function refusal(status: 401 | 503, audit_status: AuditStatus, ref?: ExecutionRef): Refusal {
  const own = Object.entries(ref ? auditHeaders(ref, audit_status) : { "Audit-Status": audit_status });
  const audit_ref = ref?.audit_ref ?? null;
  return {
    status,
    headers: {
      ...Object.fromEntries(own.filter(([, value]) => value !== undefined)),
      // RFC 9110 requires a challenge on every 401.
      ...(status === 401 && { "WWW-Authenticate": "Bearer" }),
      "Cache-Control": "no-store",
      "Content-Type": "application/problem+json",
    },
    body: JSON.stringify({ type: "about:blank", status, ...PROBLEMS[status], audit_status, audit_ref }),
  };
}

/** `undefined` if the leaf gave no reference. Throws if it gave a malformed one. */
export function readSource(leaf: SourceInput): SourceAudit | undefined {
  if ("audit_ref" in leaf) return leafSchema.parse(leaf);
  const headers = ("headers" in leaf ? leaf.headers : leaf) as HeaderBag;
  const read = (name: string): string | undefined => {
    const value = hasMethod(headers, "get")
      ? (headers as Headers).get(name)
      : Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1];
    return value === undefined || value === null ? undefined : decodeURIComponent(z.string().parse(value));
  };
  const audit_ref = read("audit-ref");
  if (audit_ref === undefined) return undefined;
  return leafSchema.parse({
    instance: read("audit-instance"),
    audit_ref,
    audit_status: read("audit-status"),
  });
}
