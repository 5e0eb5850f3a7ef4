import { relative } from "node:path";

/** Others' schemas are not in the repository, and no package holds them. */
const NEEDS_OUTSIDE_SCHEMA = /SEALTRAIL_TEST_\w+_SCHEMA/;

/** Ends a run with what was skipped, and why. Where `SEALTRAIL_TEST_NO_SKIP` is set, an avoidable skip fails it. */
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
    const isAvoidable = lines.some((line) => !NEEDS_OUTSIDE_SCHEMA.test(line));
    if (isAvoidable && process.env.SEALTRAIL_TEST_NO_SKIP) process.exitCode = 1;
  },
};
