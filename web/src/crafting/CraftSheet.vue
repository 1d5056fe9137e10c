<script setup lang="ts">
// Shows what some copies would make, and crafts it.
import { computed, shallowRef } from "vue";
import { type CardFragment, CraftDocument, CraftPreviewDocument } from "#graphql";
import { useTeam } from "@/account/viewer";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import CardLink from "@/cards/CardLink.vue";
import PlayerCard from "@/cards/PlayerCard.vue";
import ActionForm from "@/ui/ActionForm.vue";
import LoadState from "@/ui/LoadState.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import ProblemList from "@/ui/ProblemList.vue";

const { cards } = defineProps<{ cards: CardFragment[] }>();
const emit = defineEmits<{ close: [] }>();
const team = useTeam();
const input = { teamId: team.id, cardIds: cards.map(({ id }) => id) };
const action = useAction();
const load = useLoad(CraftPreviewDocument, () => ({ input }));
const preview = computed(() => load.data?.craftPreview.preview);
const made = shallowRef<CardFragment | null>();

async function craft(): Promise<void> {
  const result = await action.run(CraftDocument, { input: action.withIdempotencyKey(input) });
  if (result) made.value = result.card;
}
</script>

<template>
  <ModalSheet :title="made ? 'Crafted' : 'You would get'" @close="emit('close')">
    <template v-if="made">
      <CardLink :card="made" class="mx-auto w-52 animate-reveal" />
      <button class="button primary" @click="emit('close')">Done</button>
    </template>
    <LoadState v-else :of="load">
      <ProblemList :problems="load.data?.craftPreview.userErrors ?? []" />
      <ActionForm v-if="preview" :action button="Craft it" @submit="craft">
        <PlayerCard :card="preview.template" :rarity="preview.rarity" class="mx-auto w-52" />
        <p class="text-center">
          {{ team.name }} gives up {{ cards.length }} copies for this one, which plays exactly as they do.
          {{ preview.xp ? `You earn ${preview.xp} XP.` : "" }}
          {{ preview.isTradeable ? "" : "The new card cannot be sold or traded, because one of the copies cannot." }}
        </p>
      </ActionForm>
    </LoadState>
  </ModalSheet>
</template>
