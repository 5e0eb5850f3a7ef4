import { followIterable, type GateOptions, GatePolicy, OperationAuditor } from "@sealtrail/core/adapter";
import {
  defaultFieldResolver,
  GraphQLError,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  Kind,
  responsePathAsArray,
} from "graphql";

export type AuditGateOptions<Context> = GateOptions<Context>;

// biome-ignore lint/suspicious/noExplicitAny: a resolver of any schema, as graphql's own types have it
type Resolver<Context = any> = (source: any, args: any, context: Context, info: any) => unknown;
type Errors = readonly GraphQLError[] | undefined;

type Execution = { args: { schema: GraphQLSchema; contextValue: object } };
/** A subscription's event, or a part of a result with `@defer` or `@stream`. */
type Part = { errors?: Errors; incremental?: readonly { errors?: Errors }[] };
type FollowParts = () => { onNext(event: { result: object }): void };

/** The hooks that are used, so that neither server's types need to be installed. */
export interface YogaPlugin {
  onExecute(event: Execution): { onExecuteDone: FollowParts };
  onSubscribe(event: Execution): { onSubscribeResult: FollowParts };
  onExecutionResult(event: { context: object; result?: object }): void;
}

export interface ApolloPlugin {
  requestDidStart(request: { schema: GraphQLSchema; contextValue: object }): Promise<{
    didEncounterErrors(request: { contextValue: object; errors: Errors }): Promise<void>;
  }>;
}

const auditor = new OperationAuditor({
  example: "context: ({ req }) => ({ audit: req.audit })",
  refusal: (status, message) =>
    new GraphQLError(message, {
      extensions: { code: status === 401 ? "UNAUTHENTICATED" : "SERVICE_UNAVAILABLE" },
    }),
  // Another field's value may be an async iterable that has fields too, so it is left as it is.
  follow: (result, end, { type }) => (type === "subscription" ? followIterable(result, end) : undefined),
});

const instrumented = new WeakSet<object>();
/** By the context of each execution that a plugin follows: the response paths that have a record. */
const recordedPaths = new WeakMap<object, Set<string>>();

function audited<Context>(resolve: Resolver, gate?: GatePolicy<Context>): Resolver {
  return (source, args, context, info: GraphQLResolveInfo) => {
    const paths = recordedPaths.get(context);
    // Another server may share the schema, without the plugin.
    if (!paths && !gate) return resolve(source, args, context, info);
    const place = responsePathAsArray(info.path).join();
    paths?.add(place);
    const { path, parentType, fieldName, operation } = info;
    const name = path.prev ? `${parentType.name}.${fieldName}` : fieldName;
    const work = async (): Promise<unknown> => {
      const result = await resolve(source, args, context, info);
      // GraphQL takes an error that is returned for one that is thrown.
      if (result instanceof Error) throw result;
      // A subscription's record covers its source, and not the resolving of each event.
      if (parentType === info.schema.getSubscriptionType()) paths?.delete(place);
      return result;
    };
    // A field of the mutation type writes, even where a query has reached it.
    const type = parentType === info.schema.getMutationType() ? "mutation" : operation.operation;
    return auditor.run({ key: path, context, type, name, input: () => args }, work, gate);
  };
}

/** A wrapped field has a resolver, so the server's own default, which Apollo keeps on the context, is called here. */
const resolveByDefault: Resolver = (source, args, context, info) => {
  const key = Object.getOwnPropertySymbols(Object(context)).find(
    ({ description }) => description === "apolloServerUserFieldResolver",
  );
  return (key ? context[key] : defaultFieldResolver)(source, args, context, info);
};

/** Neither server has a hook that can follow a subscription's source, so the root fields are wrapped in place. */
function follow(schema: GraphQLSchema, context: object): void {
  recordedPaths.set(context, new Set());
  if (instrumented.has(schema)) return;
  instrumented.add(schema);
  for (const type of [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()]) {
    const method = type === schema.getSubscriptionType() ? "subscribe" : "resolve";
    for (const field of Object.values(type?.getFields() ?? {}))
      field[method] = audited(field[method] ?? resolveByDefault);
  }
}

/** Records the errors that no operation's record holds: one for each field that failed, and one for the document. */
function recordErrors(context: object, errors: Errors = [], names: Set<string> = new Set()): void {
  for (const error of errors) {
    const { path, nodes } = error;
    if (path && recordedPaths.get(context)?.has(path.join())) continue;
    // An error has a path only once the document is valid, so its field's name is the schema's.
    const field = path && nodes?.[0]?.kind === Kind.FIELD ? nodes[0].name.value : undefined;
    const call = field ? { type: "field", name: field } : { type: "graphql", name: "document" };
    if (!names.has(call.type + call.name)) auditor.reject({ context, ...call }, error);
    names.add(call.type + call.name);
  }
}

/** Follows an execution of Yoga's, and the parts of its result if that is a stream. */
function followParts({ args: { schema, contextValue } }: Execution): FollowParts {
  follow(schema, contextValue);
  const names = new Set<string>();
  const onNext = ({ result }: { result: Part }): void => {
    const errors = [result, ...(result.incremental ?? [])].flatMap((part) => part.errors ?? []);
    // One with no path is the failure of a subscription's source, which has its record.
    recordErrors(
      contextValue,
      errors.filter(({ path }) => path),
      names,
    );
  };
  return () => ({ onNext });
}

/**
 * Records each root field that GraphQL Yoga resolves.
 *
 * @example
 * createYoga({ schema, plugins: [auditYoga()] });
 */
export function auditYoga(): YogaPlugin {
  return {
    onExecute: (execution) => ({ onExecuteDone: followParts(execution) }),
    onSubscribe: (execution) => ({ onSubscribeResult: followParts(execution) }),
    onExecutionResult: ({ context, result }) =>
      recordErrors(context, (result as { errors?: Errors })?.errors),
  };
}

/**
 * Records each root field that Apollo Server resolves.
 *
 * @example
 * new ApolloServer({ schema, plugins: [auditApollo()] });
 */
export function auditApollo(): ApolloPlugin {
  return {
    async requestDidStart({ schema, contextValue }) {
      follow(schema, contextValue);
      return { didEncounterErrors: async ({ errors }) => recordErrors(contextValue, errors) };
    },
  };
}

/**
 * Runs the resolver only once its execution is durably anchored.
 *
 * @example
 * const Mutation = { pay: auditGate(resolver, { operation: "payout.create" }) };
 */
export function auditGate<Given extends Resolver>(
  resolver: Given,
  options?: AuditGateOptions<Parameters<Given>[2]>,
): (...given: Parameters<Given>) => Promise<Awaited<ReturnType<Given>>> {
  return audited(resolver, new GatePolicy(options)) as never;
}
