import { declareSuite, type Runner } from "../declare-suite.ts";
import { actor } from "./actor.ts";
import type { BuildApp } from "./app.ts";
import { contract } from "./contract.ts";
import { endings } from "./endings.ts";
import { facts } from "./facts.ts";
import { Fixture } from "./fixture.ts";
import { gate } from "./gate.ts";
import { leaks } from "./leaks.ts";
import { selection } from "./selection.ts";
import { stages } from "./stages.ts";

const TOPICS = { endings, stages, facts, actor, selection, leaks, gate, "the execution contract": contract };

/**
 * Declares the tests that every adapter must pass. They run over real sockets, on real SQLite, and some
 * take a few seconds. `build` turns the suite's description of an app into one in the adapter's framework.
 */
export function adapterSuite(runner: Runner, build: BuildApp): void {
  declareSuite(runner, TOPICS, () => new Fixture(build));
}
