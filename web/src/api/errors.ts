// Reads the errors of a request.
import type { CombinedError } from "@urql/core";

/** Gives the code of the server's first error, if it sent one. */
export function errorCode(error: CombinedError): unknown {
  return error.graphQLErrors[0]?.extensions.code;
}

export function isTemporaryCode(code: unknown): boolean {
  return code === "UNAVAILABLE" || code === "RATE_LIMITED";
}

/** Says whether the same request may work a little later, or with the token that the next one will have renewed. */
export function isTemporary(error: CombinedError): boolean {
  return (
    error.graphQLErrors.length === 0 || isTemporaryCode(errorCode(error)) || errorCode(error) === "UNAUTHENTICATED"
  );
}

/** Gives the sentence that tells the user why a request failed. */
export function errorMessage(error: CombinedError): string {
  return error.graphQLErrors[0]?.message ?? "The server cannot be reached. Check your connection, and try again.";
}
