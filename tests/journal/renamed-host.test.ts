import { hostname } from "node:os";
import { expect, test, vi } from "vitest";
import { listJournals } from "../../packages/core/src/delivery/journal/folder.ts";
import { scratchFolder } from "../support/scratch.ts";
import { logMany, sinkService, switchableSink } from "../support/sinks.ts";

vi.mock("node:os", async (original) => ({ ...(await original()), hostname: vi.fn(() => "at-home") }));

test("a process keeps one name as the owner of its journals, though its host is renamed", async () => {
  const folder = scratchFolder();
  for (const spoolName of ["before", "after"]) {
    logMany(sinkService({ ...switchableSink("down"), spoolName }, { folder }).service, 1);
    await new Promise(setImmediate);
    vi.mocked(hostname).mockReturnValue("at-work");
  }
  const [first, second] = listJournals(folder);
  expect(second.owner).toBe(first.owner);
});
