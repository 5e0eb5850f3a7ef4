import { ExpressAdapter } from "@nestjs/platform-express";
import { adapterSuite } from "sealtrail/testing";
import { describe, it } from "vitest";
import { nestBuilder } from "./build-nest.ts";

adapterSuite({ describe, it }, nestBuilder(ExpressAdapter));
