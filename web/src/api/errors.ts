import type { CombinedError } from "@urql/core";

export function errorCode(error: CombinedError): unknown {
  return error.graphQLErrors[0]?.extensions.code;
}

export function isPassingCode(code: unknown): boolean {
  return code === "UNAVAILABLE" || code === "RATE_LIMITED";
}

/** Whether the same request may work a little later, or with the token that the next one will have renewed. */
export function isPassing(error: CombinedError): boolean {
  return error.graphQLErrors.length === 0 || isPassingCode(errorCode(error)) || errorCode(error) === "UNAUTHENTICATED";
}

export function explain(error: CombinedError): string {
  return error.graphQLErrors[0]?.message ?? "The server cannot be reached. Check your connection, and try again.";
}
