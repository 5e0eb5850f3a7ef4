import { expect, it } from "vitest";
import { DAY_MS, workplace } from "../cli/run.ts";
import { startReceiver } from "./receiver.ts";

it("forwards a selection to a named receiver, and forgets the forwarder once", async () => {
  const { seed, json, run } = workplace();
  await seed([
    { tenant_id: "acme", path: "/old", at: Date.now() - 9 * DAY_MS },
    { tenant_id: "acme", path: "/new" },
    { tenant_id: "globex", path: "/other" },
  ]);
  const { url, accepted } = await startReceiver();
  expect(
    await json(`forward --name hec --receiver splunk --url ${url} --tenant acme --since 7d --once`),
  ).toEqual([{ name: "hec", lag: 0, skipped: 0 }]);
  expect(accepted).toMatchObject([{ event: { path: "/new" } }]);
  expect(await json("forward --name hec --forget")).toEqual([{ name: "hec", forgotten: true }]);
  expect(await run("forward --name hec --forget")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('knows no forwarder "hec"'),
  });
});
