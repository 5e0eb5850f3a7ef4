// npx esbuild examples/nest/main.ts --outdir=examples/nest/dist --bundle --packages=external --format=esm
// node examples/nest/dist/main.js
import "reflect-metadata";
import { Controller, type ExecutionContext, Module, Post, UseGuards } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import { AuditAction, AuditGate, AuditModule } from "sealtrail/nest";
import { findUser } from "../users.js";

class AuthGuard {
  canActivate(context: ExecutionContext): boolean {
    const request = context.switchToHttp().getRequest();
    request.user = findUser(request.headers.authorization);
    return request.user !== undefined;
  }
}

@Controller("payouts")
@UseGuards(AuthGuard)
class PayoutController {
  @Post()
  @AuditAction("payout.create")
  @AuditGate()
  create(): { paid: boolean } {
    return { paid: true };
  }
}

@Module({ imports: [AuditModule.forRoot({})], controllers: [PayoutController] })
class AppModule {}

const app = await NestFactory.create(AppModule, { logger: ["error", "warn"] });
await app.enableShutdownHooks().listen(Number(process.env.PORT ?? 3000), "127.0.0.1");
console.log(await app.getUrl());
