// Brings a refusal into view.
import { type Ref, watch } from "vue";
import type { Problem } from "@/api/action";

/** Scrolls `list` into view when it appears or its words change, since what was pressed may be far from it. */
export function revealProblems(list: Readonly<Ref<HTMLElement | null>>, problems: () => Problem[]): void {
  const words = () => JSON.stringify(problems().map(({ message }) => message));
  watch([list, words], () => list.value?.scrollIntoView({ block: "nearest" }), { flush: "post" });
}
