<script lang="ts">
// Searches the league's set for the card that a roster's row means.
import type { InjectionKey } from "vue";

/** Gives the slug of the set in which a roster's players are looked up. */
export const CARD_SET_SLUG: InjectionKey<() => string> = Symbol("card set slug");
</script>

<script setup lang="ts">
import { inject, ref } from "vue";
import { type ImportOptionFragment, SearchCardSetDocument, type TemplateFragment } from "#graphql";
import { usePages } from "@/api/queries";
import CardLine from "@/cards/CardLine.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import PagedList from "@/ui/PagedList.vue";
import TextField from "@/ui/TextField.vue";
import { afterTypingPause } from "@/ui/typing";
import { withQuotes } from "./wording";

defineProps<{ prompt: string }>();
const emit = defineEmits<{ pick: [ImportOptionFragment]; close: [] }>();
const slug = inject(CARD_SET_SLUG, () => "");
const typed = ref("");
const search = afterTypingPause(() => typed.value);
const cards = usePages(
  SearchCardSetDocument,
  () => ({ slug: slug(), search: search.value.trim() || undefined }),
  (data) => data.cardSet?.templates,
);

function pick({ key, name, club, points }: TemplateFragment & { key: string }): void {
  emit("pick", { value: key, label: [name, club, `${points} points`].filter(Boolean).join(", ") });
}
</script>

<template>
  <ModalSheet title="Find a card" class="h-[90dvh]" @close="$emit('close')">
    <p class="note">{{ withQuotes(prompt) }}</p>
    <TextField v-model="typed" label="Player's name" type="search" maxlength="60" autofocus />
    <PagedList v-slot="{ item }" :of="cards" empty="No card of the league's set has that name.">
      <button type="button" class="row" @click="pick(item)">
        <CardLine :card="item" /><span class="note max-w-24 text-right text-xs">{{ item.club }}</span>
      </button>
    </PagedList>
  </ModalSheet>
</template>
