import { run } from "./run.ts";

export default async function packScoped(project) {
  await run(project.getProvidedContext().packed.source, ["npm", "run", "pack:scoped"]);
}
