// Runs a form's or a button's mutations, one at a time, and keeps why the last was refused.
import type { AnyVariables } from "@urql/core";
import { reactive, ref, shallowRef } from "vue";
import type { RefusalFragment } from "#graphql";
import { randomText } from "@/random";
import { mutate } from "./client";
import { errorCode, errorMessage } from "./errors";
import type { Operation } from "./operations";

/** A reason that something failed. A refusal has its details, and a request that failed has its error's code. */
export type Problem = Pick<RefusalFragment, "message"> & Partial<RefusalFragment> & { faultCode?: unknown };

/** Each mutation's document aliases its one field to `result`. */
interface Reply {
  result: { userErrors: RefusalFragment[] };
}

/** Gives the state of one form or button, and the way to send its mutations. */
export function useAction() {
  const isBusy = ref(false);
  const problems = shallowRef<Problem[]>([]);
  let unanswered: { request: string; key: string } | undefined;

  /** Sends a mutation and gives its payload, or nothing if it failed or another is under way. */
  async function run<Data extends Reply, Variables extends AnyVariables>(
    mutation: Operation<Data, Variables>,
    variables: NoInfer<Variables>,
  ): Promise<Data["result"] | undefined> {
    if (isBusy.value) return undefined;
    isBusy.value = true;
    problems.value = [];
    const { data, error } = await mutate(mutation, variables);
    if (data) unanswered = undefined;
    isBusy.value = false;
    if (data) problems.value = data.result.userErrors;
    else if (error) problems.value = [{ message: errorMessage(error), faultCode: errorCode(error) }];
    return problems.value.length ? undefined : data?.result;
  }

  /**
   * Adds an idempotency key, which is the same as last time if that try got no answer, so that nothing is spent twice.
   */
  function withIdempotencyKey<Input extends object>(input: Input): Input & { idempotencyKey: string } {
    const request = JSON.stringify(input);
    if (unanswered?.request !== request) unanswered = { request, key: randomText() };
    return { ...input, idempotencyKey: unanswered.key };
  }

  function clear(): void {
    problems.value = [];
  }

  return reactive({ isBusy, problems, run, withIdempotencyKey, clear });
}

export type Action = ReturnType<typeof useAction>;
