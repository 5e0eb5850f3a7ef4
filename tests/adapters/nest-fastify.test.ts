import { FastifyAdapter } from "@nestjs/platform-fastify";
import { adapterSuite } from "sealtrail/testing";
import { describe, it } from "vitest";
import { nestBuilder } from "./build-nest.ts";

adapterSuite({ describe, it }, nestBuilder(FastifyAdapter));
