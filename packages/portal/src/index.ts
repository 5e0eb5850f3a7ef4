// For Sealtrail's adapters and command. Apps use an adapter's `auditPortal`.
export { type Host, handle, Refusal } from "./handler.ts";
export { sendResponse } from "./node.ts";
export { type OwnerOptions, ownerSite } from "./owner/site.ts";
export { createPortal, type Portal } from "./tenant/portal.ts";
