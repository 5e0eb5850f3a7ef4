export const AUDIT_PLUGIN_CODES = Object.freeze({
  /** An option, filter, event or reference is malformed. */
  INVALID_INPUT: "AUDIT_PLUGIN_INVALID_INPUT",
  /** The service is closed, the sink cannot do what was asked, or the gate refused. */
  SERVICE_NOT_AVAILABLE: "AUDIT_PLUGIN_SERVICE_NOT_AVAILABLE",
  /** The store could not be opened or read. */
  SINK_INIT_FAILED: "AUDIT_PLUGIN_SINK_INIT_FAILED",
  /** A write was not acknowledged, or was refused. */
  SINK_WRITE_FAILED: "AUDIT_PLUGIN_SINK_WRITE_FAILED",
} as const);

export type AuditErrorCode = (typeof AUDIT_PLUGIN_CODES)[keyof typeof AUDIT_PLUGIN_CODES];
export type AuditStatus = "complete" | "incomplete" | "unavailable" | "not_required";

export interface AuditErrorFacts {
  cause?: unknown;
  /** A stable word for the cause, where the code alone does not tell it. */
  reason?: string;
  /** On a refusal of the gate: how far the execution's record got. */
  audit_status?: AuditStatus;
  /** On a refusal of the gate: the anchor's ref, or `null` if none was acknowledged. */
  audit_ref?: string | null;
}

export class AuditError extends Error {
  override readonly name: string = "AuditError";
  readonly code: AuditErrorCode;
  declare readonly reason?: string;
  declare readonly audit_status?: AuditStatus;
  declare readonly audit_ref?: string | null;

  constructor(code: AuditErrorCode, message: string, { cause, ...facts }: AuditErrorFacts = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    Object.assign(this, facts);
  }
}

export function invalidInput(message: string, facts?: AuditErrorFacts): AuditError {
  return new AuditError(AUDIT_PLUGIN_CODES.INVALID_INPUT, message, facts);
}

export function notAvailable(message: string, facts?: AuditErrorFacts): AuditError {
  return new AuditError(AUDIT_PLUGIN_CODES.SERVICE_NOT_AVAILABLE, message, facts);
}

export function initFailed(message: string, facts?: AuditErrorFacts): AuditError {
  return new AuditError(AUDIT_PLUGIN_CODES.SINK_INIT_FAILED, message, facts);
}

export function writeFailed(message: string, facts?: AuditErrorFacts): AuditError {
  return new AuditError(AUDIT_PLUGIN_CODES.SINK_WRITE_FAILED, message, facts);
}

/** For errors of our own and of the platform. An app's or a sink's message may hold a credential. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
