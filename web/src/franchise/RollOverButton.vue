<script setup lang="ts">
// Lets a commissioner end the year, and move the league to another card set.
import { computed, ref } from "vue";
import { useRouter } from "vue-router";
import { FranchiseCardSetsDocument, type FranchiseYearFragment, type LeagueFragment, RollOverDocument } from "#graphql";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import { countOf } from "@/format";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import SelectField from "@/ui/SelectField.vue";

const { league } = defineProps<{ league: LeagueFragment; franchise: FranchiseYearFragment; isPrimary: boolean }>();
const router = useRouter();
const action = useAction();
const cardSet = ref(league.cardSet.slug);
const load = useLoad(FranchiseCardSetsDocument, () => ({ league: league.slug }));
const cardSets = computed(() => {
  const settings = load.data?.league?.settings.flatMap((group) => group.settings);
  return settings?.find(({ key }) => key === "card_set")?.choices ?? [];
});

async function rollOver(): Promise<void> {
  const newSet = cardSet.value === league.cardSet.slug ? undefined : cardSet.value;
  const result = await action.run(RollOverDocument, { input: { leagueId: league.id, cardSet: newSet } });
  if (result?.league?.draft) await router.push(`/drafts/${result.league.draft.id}`);
}
</script>

<template>
  <ConfirmButton
    :label="`Roll over to year ${franchise.year + 1}`"
    :question="`Each team keeps up to ${countOf(franchise.keepers, 'player')}, and the rest go back into the draft. The computer chooses for a team that has named none. This cannot be undone.`"
    :action
    :run="rollOver"
    :class="{ primary: isPrimary }"
  >
    <SelectField
      v-if="cardSets.length > 1"
      v-model="cardSet"
      label="Next year's cards"
      hint="A player who has no card in a new set retires."
      :options="cardSets"
    />
  </ConfirmButton>
</template>
