import { createAuditService } from "sealtrail";
import { postgresSink } from "sealtrail/postgres";
import { createTestAudit } from "sealtrail/testing";

declare module "sealtrail" {
  interface AuditActions {
    "payout.approved": { amount: number };
  }
}

const service = createAuditService({ sink: postgresSink({ connectionString: "postgres://db/app" }) });
service.log({ action: "payout.approved", details: { amount: 1 } });
// @ts-expect-error: not a declared action
service.log({ action: "payout.aproved", details: { amount: 1 } });
// @ts-expect-error: not an option
createTestAudit({ samplingRat: 1 });
