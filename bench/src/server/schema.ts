import type { Request } from "express";
import { findOrder } from "../api.ts";

export interface Context {
  req: Request;
}

export const SCHEMA = {
  typeDefs: "type Order { id: ID!, owner: String!, total: Int! } type Query { order(id: ID!): Order }",
  resolvers: {
    Query: {
      order: (_: unknown, { id }: { id: string }, { req }: Context): object => findOrder(id, req.user.id),
    },
  },
};
