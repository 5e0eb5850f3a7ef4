import { once } from "node:events";
import type { Readable } from "node:stream";
import type { Programs } from "./programs.ts";
import { type Figure, inRounds } from "./protocol.ts";
import { timeFirstScreen } from "./screen.ts";

const SCREENS = {
  "first screen": "",
  "a very frequent tenant": "tenant_id=tenant-1",
  "a middling principal": "principal_id=user-100",
};

/** From a new viewer each time. */
async function timeScreens(programs: Programs): Promise<number[]> {
  const child = programs.startCommand(["view", "--json"]);
  const exited = once(child, "exit");
  try {
    const [line] = await Promise.race([once(child.stdout as Readable, "data"), exited]);
    const { origin, hash } = new URL(JSON.parse(String(line)).url);
    const headers = { authorization: `Bearer ${new URLSearchParams(hash.slice(1)).get("token")}` };
    const times: number[] = [];
    for (const filters of Object.values(SCREENS)) times.push(await timeFirstScreen(origin, headers, filters));
    return times;
  } finally {
    child.kill();
    await exited;
  }
}

export async function viewer(programs: Programs, rounds: number): Promise<Figure[]> {
  const times = await inRounds(rounds, () => timeScreens(programs));
  return Object.keys(SCREENS).map((name, index) => ({
    name,
    unit: "ms",
    values: times.map((round) => round[index] as number),
  }));
}
