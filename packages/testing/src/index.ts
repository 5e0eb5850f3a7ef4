export type { FreshStore } from "./store-suite/fixture.ts";
export { storeSuite } from "./store-suite/suite.ts";
