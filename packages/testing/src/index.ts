export type { Answer, BuildApp, BuiltApp, Call, SuiteApp, SuiteRoute } from "./adapter-suite/app.ts";
export { adapterSuite } from "./adapter-suite/suite.ts";
export type { RecordPattern } from "./record-pattern.ts";
export type { FreshStore } from "./store-suite/fixture.ts";
export { storeSuite } from "./store-suite/suite.ts";
export { createTestAudit, type TestAudit } from "./test-audit.ts";
