import { refDebounced } from "@vueuse/core";
import { computed, reactive } from "vue";
import type { CardFilter, Rarity } from "#graphql";
import { remember } from "@/visit";

const TYPING_PAUSE_MS = 250;

/** What a number field holds: a number, or "" while it is empty. */
export type Typed = number | string;

/** Within GraphQL's `Int`, whatever was typed. */
export function whole(typed: Typed): number | undefined {
  return typeof typed === "number" ? Math.min(Math.max(Math.round(typed), 0), 2 ** 31 - 1) : undefined;
}

export function useCardFilter() {
  const blank = reactive({
    search: "",
    club: "",
    job: {} as Pick<CardFilter, "kind" | "position" | "role">,
    rarity: undefined as Rarity | undefined,
    minPoints: "" as Typed,
    maxPoints: "" as Typed,
  });
  const form = remember("card filter", blank);
  const typed = computed<CardFilter>(() => ({
    ...form.job,
    search: form.search.trim() || undefined,
    club: form.club.trim() || undefined,
    rarities: form.rarity && [form.rarity],
    minPoints: whole(form.minPoints),
    maxPoints: whole(form.maxPoints),
  }));
  const filter = refDebounced(typed, TYPING_PAUSE_MS);
  return reactive({
    form,
    filter,
    isSet: computed(() => Object.values(filter.value).some((value) => value !== undefined)),
  });
}

export type Filtering = ReturnType<typeof useCardFilter>;
