<script setup lang="ts">
// Picks and saves a team's keepers.
import { Check } from "@lucide/vue";
import { computed, ref } from "vue";
import { useRouter } from "vue-router";
import { KeepersSetDocument, type RosterFragment } from "#graphql";
import { useAction } from "@/api/action";
import PlayerCard from "@/cards/PlayerCard.vue";
import { discardDraft, keepDraft } from "@/drafts";
import { countOf } from "@/format";
import { useToasts } from "@/shell/toasts";
import ProblemList from "@/ui/ProblemList.vue";
import { playersOf } from "./roster";

const { team } = defineProps<{ team: RosterFragment }>();
const router = useRouter();
const toasts = useToasts();
const action = useAction();
const limit = team.league.franchise?.keepers ?? 0;
const draftName = `keepers ${team.id} ${team.league.franchise?.year}`;
const pickedIds = ref(team.roster?.keepers?.map(({ id }) => id) ?? []);
keepDraft(draftName, { pickedIds });

const cards = computed(() => playersOf(team).map(({ card }) => card));
const kept = computed(() => cards.value.filter(({ id }) => pickedIds.value.includes(id)));
const keptIds = computed(() => kept.value.map(({ id }) => id));
const points = computed(() => kept.value.reduce((sum, { template }) => sum + template.points, 0));

function toggle(cardId: string): void {
  action.clear();
  const others = keptIds.value.filter((id) => id !== cardId);
  pickedIds.value = others.length < keptIds.value.length ? others : [...others, cardId];
}

/** With no `cardIds`, the computer chooses at the rollover. */
async function save(cardIds?: string[]): Promise<void> {
  if (!(await action.run(KeepersSetDocument, { input: { teamId: team.id, cardIds } }))) return;
  discardDraft(draftName);
  toasts.show(
    cardIds ? `You are keeping ${countOf(cardIds.length, "player")}.` : "The computer will choose your keepers.",
  );
  await router.push(team.league.franchise?.phase === "OFFSEASON" ? "/" : `/rosters/${team.id}`);
}
</script>

<template>
  <p>
    Pick up to {{ countOf(limit, "player") }} to take into next year. The rest go back into the draft. You can change
    your mind until the league rolls over.
  </p>
  <div class="panel sticky top-15 z-10 flex flex-col gap-2 py-2 shadow-sm">
    <div class="flex items-center gap-4">
      <p role="status" class="flex-1 leading-tight">
        <b class="block" :class="{ 'text-bad': kept.length > limit }">{{ kept.length }} of {{ limit }} kept</b>
        <span class="note">{{ countOf(points, "point") }}</span>
      </p>
      <button class="button" :class="{ primary: kept.length }" :aria-disabled="action.isBusy" @click="save(keptIds)">
        {{ kept.length ? "Save the keepers" : "Keep nobody" }}
      </button>
    </div>
    <ProblemList :problems="action.problems" />
  </div>
  <button class="link -my-2 self-start" :aria-disabled="action.isBusy" @click="save()">Let the computer choose</button>
  <ul aria-label="Players" class="card-grid isolate">
    <li v-for="{ id, template } in cards" :key="id" class="min-w-0">
      <button
        class="relative block w-full rounded-xl aria-pressed:ring-4 aria-pressed:ring-accent"
        :aria-pressed="keptIds.includes(id)"
        @click="toggle(id)"
      >
        <PlayerCard :card="template" />
        <Check
          v-if="keptIds.includes(id)"
          class="absolute top-10 right-2 size-9 rounded-full bg-accent p-1.5 ring-2 ring-ink"
        />
      </button>
    </li>
  </ul>
</template>
