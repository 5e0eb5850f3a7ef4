import { memorySink } from "sealtrail";
import { storeSuite } from "sealtrail/testing";
import { describe, it } from "vitest";

storeSuite({ describe, it }, () => {
  const sink = memorySink();
  return { sink: () => sink };
});
