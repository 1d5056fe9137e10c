<script setup lang="ts">
// Shows this week's feats, and lets the team choose which of today's counts.
import { computed } from "vue";
import { ChooseFeatDocument, type Feat, FeatsDocument } from "#graphql";
import { useTeam } from "@/account/viewer";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import { countOf, enumLabel } from "@/format";
import { useLeague } from "@/league/store";
import LoadState from "@/ui/LoadState.vue";
import ProblemList from "@/ui/ProblemList.vue";
import { FEATS } from "./names";
import WeekRow from "./WeekRow.vue";

const team = useTeam();
const league = useLeague();
const action = useAction();
const load = useLoad(FeatsDocument, () => ({ teamId: team.id }));
const week = computed(() => load.data?.team?.featWeek);
const today = computed(() => week.value?.days.find(({ date }) => date === load.data?.team?.league.today));
const pay = computed(() => league.handPay.find(({ hand }) => hand === week.value?.hand));

async function choose(feat: Feat): Promise<void> {
  await action.run(ChooseFeatDocument, { input: { teamId: team.id, feat } });
}
</script>

<template>
  <section aria-label="This week" class="panel flex flex-col gap-2">
    <div class="-my-2 flex min-h-11 items-center justify-between">
      <h2 class="heading">This week</h2>
      <slot />
    </div>
    <LoadState :of="load" :empty="!week && 'This league has no feats.'">
      <WeekRow v-if="week" :week :today="today?.date" />
      <p role="status" class="note">
        {{ today?.feat ? `Today: ${FEATS[today.feat].name.toLowerCase()}.` : "No feat yet today." }}
        {{
          pay && `Your hand so far (${enumLabel(pay.hand).toLowerCase()}) pays ${countOf(pay.coins, "coin")} on Monday.`
        }}
      </p>
      <div v-if="today && today.done.length > 1" role="group" aria-label="Today's feat" class="flex flex-wrap gap-2">
        <p class="note w-full">Choose which of today's feats counts:</p>
        <button
          v-for="feat in today.done"
          :key="feat"
          class="button text-sm"
          :class="{ accent: feat === today.feat }"
          :aria-pressed="feat === today.feat"
          @click="choose(feat)"
        >
          {{ FEATS[feat].name }}
        </button>
      </div>
      <ProblemList :problems="action.problems" />
    </LoadState>
  </section>
</template>
