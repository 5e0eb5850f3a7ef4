import { relative } from "node:path";

/** Ends a run with what was skipped, and why. Where `SEALTRAIL_TEST_NO_SKIP` is set, any skip fails it. */
export const skipReporter = {
  onTestRunEnd(modules) {
    const lines = modules.flatMap(({ children, moduleId, project }) =>
      // A name filter skips all the rest, as it was asked to.
      [...(project.vitest.config.testNamePattern ? [] : children.allTests("skipped"))].map((test) => {
        const parts = [relative(project.config.root, moduleId), test.fullName, test.result().note];
        return `  ${parts.filter(Boolean).join(": ")}`;
      }),
    );
    if (lines.length === 0) return;
    // After the coverage table too.
    process.once("exit", () =>
      console.log(["SKIPPED, and so not tested on this machine:", ...lines].join("\n")),
    );
    if (process.env.SEALTRAIL_TEST_NO_SKIP) process.exitCode = 1;
  },
};
