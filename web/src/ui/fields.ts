// Has what the fields of a form share.
import type { InjectionKey, Ref } from "vue";
import type { Problem } from "@/api/action";

/** A form provides its problems, so that a field can show that it is wrong. */
export const PROBLEMS: InjectionKey<Readonly<Ref<Problem[]>>> = Symbol("problems");

export interface Choice<Value> {
  value: Value;
  label: string;
}

export function choices<Value extends string>(labels: Partial<Record<Value, string>>): Choice<Value>[] {
  return Object.entries(labels).map(([value, label]) => ({ value, label }) as Choice<Value>);
}
