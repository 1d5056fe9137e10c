// The types and names of the operations in the `.graphql` files.
import type * as Generated from "#graphql";

/** An operation's text, with the types of its reply and variables. Text is half the download of a parsed tree. */
export type Operation<Data, Variables> = Generated.TypedDocumentString<Data, Variables>;

type NameOf<Export> = Export extends `${infer Name}Document` ? Name : never;

/** The name of any query, mutation or subscription. */
export type OperationName = NameOf<keyof typeof Generated>;

/** The name of a mutation. Each is known by its one field, which is aliased to `result`. */
export type MutationName = {
  [Name in OperationName]: (typeof Generated)[`${Name}Document`] extends Operation<{ result: unknown }, never>
    ? Name
    : never;
}[OperationName];

/** Gives "Viewer" for `query Viewer { … }`. */
export function operationName<Data, Variables>(operation: Operation<Data, Variables>): OperationName {
  return /(?:query|mutation|subscription) (\w+)/.exec(operation.toString())?.[1] as OperationName;
}
