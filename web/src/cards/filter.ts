// Holds the filters of a list of cards.
import { computed, reactive } from "vue";
import type { CardFilter, Rarity } from "#graphql";
import { type NumberFieldValue, afterTypingPause, wholeNumber } from "@/ui/typing";
import { rememberForBack } from "@/visit";

/** Gives the filter's form, and the `CardFilter` that it comes to. */
export function useCardFilter() {
  const blank = reactive({
    search: "",
    club: "",
    position: {} as Pick<CardFilter, "kind" | "position" | "role">,
    rarity: undefined as Rarity | undefined,
    minPoints: "" as NumberFieldValue,
    maxPoints: "" as NumberFieldValue,
  });
  const form = rememberForBack("card filter", blank);
  const filter = afterTypingPause<CardFilter>(() => ({
    ...form.position,
    search: form.search.trim() || undefined,
    club: form.club.trim() || undefined,
    rarities: form.rarity && [form.rarity],
    minPoints: wholeNumber(form.minPoints),
    maxPoints: wholeNumber(form.maxPoints),
  }));
  return reactive({
    form,
    filter,
    isSet: computed(() => Object.values(filter.value).some((value) => value !== undefined)),
  });
}

export type Filtering = ReturnType<typeof useCardFilter>;
