const required = [require("sealtrail"), require("sealtrail/testing")];

Promise.all([import("sealtrail"), import("sealtrail/testing")]).then(([core, testing]) => {
  console.log(
    core.AuditError === required[0].AuditError,
    testing.createTestAudit === required[1].createTestAudit,
  );
});
