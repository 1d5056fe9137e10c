// Runs a form's or a button's mutations, one at a time, and keeps why the last was refused.
import type { AnyVariables } from "@urql/core";
import { reactive, ref, shallowRef } from "vue";
import type { RefusalFragment } from "#graphql";
import { randomText } from "@/random";
import { mutate } from "./client";
import { explain } from "./errors";
import type { Operation } from "./operations";

export type Problem = Pick<RefusalFragment, "message"> & Partial<RefusalFragment>;

/** Each mutation's document names its one field `result`. */
interface Reply {
  result: { userErrors: RefusalFragment[] };
}

export function useAction() {
  const [isBusy, problems] = [ref(false), shallowRef<Problem[]>([])];
  let unanswered: { request: string; key: string } | undefined;

  /** Gives the payload, or nothing if it failed. */
  async function run<Data extends Reply, Variables extends AnyVariables>(
    mutation: Operation<Data, Variables>,
    variables: NoInfer<Variables>,
  ): Promise<Data["result"] | undefined> {
    if (isBusy.value) return undefined;
    [isBusy.value, problems.value] = [true, []];
    const { data, error } = await mutate(mutation, variables);
    if (data) unanswered = undefined;
    isBusy.value = false;
    problems.value = data?.result.userErrors ?? (error ? [{ message: explain(error) }] : []);
    return problems.value.length ? undefined : data?.result;
  }

  /** Adds an idempotency key, which is the same as last time if that try got no answer, so that nothing is spent twice. */
  function once<Input extends object>(input: Input): Input & { idempotencyKey: string } {
    const request = JSON.stringify(input);
    if (unanswered?.request !== request) unanswered = { request, key: randomText() };
    return { ...input, idempotencyKey: unanswered.key };
  }

  const clear = (): void => void (problems.value = []);
  return reactive({ isBusy, problems, run, once, clear });
}

export type Action = ReturnType<typeof useAction>;
