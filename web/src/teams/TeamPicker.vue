<script setup lang="ts">
// Searches a league's teams, and lets the user pick from them.
import { Check } from "@lucide/vue";
import { computed, ref } from "vue";
import { type LeagueFragment, LeagueTeamsDocument, type RivalFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import { type Pages, usePages } from "@/api/queries";
import { useLeague } from "@/league/store";
import { hasId } from "@/lists";
import PagedList from "@/ui/PagedList.vue";
import TextField from "@/ui/TextField.vue";
import { afterTypingPause } from "@/ui/typing";
import { rememberForBack } from "@/visit";

export interface NamedTeam {
  id: string;
  name: string;
}

/** With `among`, it lists all that league's teams. Without, it lists the viewer's rivals. */
const { among = undefined, picked = undefined } = defineProps<{ among?: LeagueFragment; picked?: NamedTeam[] }>();
defineEmits<{ pick: [NamedTeam] }>();
const league = among ?? useLeague();
const viewer = useViewer();
const typed = rememberForBack("team search", ref(""));
const search = afterTypingPause(() => typed.value.trim());
const teams = usePages(
  LeagueTeamsDocument,
  () => ({ league: league.slug, search: search.value || undefined, first: among && 100 }),
  (data) => data.league?.teams,
);

const isRival = (team: RivalFragment) => !viewer.manages(team.id) && !team.isClosed;
const rivals = computed<Pages<RivalFragment>>(() => ({
  ...teams,
  items: among ? teams.items : teams.items.filter(isRival),
}));
const isPicked = (team: NamedTeam) => picked && hasId(picked, team.id);
</script>

<template>
  <TextField v-model="typed" label="Find a team or a manager" type="search" maxlength="60" autocapitalize="none" />
  <slot :teams="rivals.items" />
  <PagedList
    v-slot="{ item }"
    :of="rivals"
    :empty="
      search
        ? `No ${among ? '' : 'other '}team or manager in this league has that in their name.`
        : `No ${among ? '' : 'other '}team has joined this league yet.`
    "
  >
    <button type="button" class="row" :aria-pressed="isPicked(item)" @click="$emit('pick', item)">
      <Check
        v-if="picked"
        class="size-6 shrink-0 rounded-md border border-edge p-0.5"
        :class="isPicked(item) ? 'bg-primary text-white' : 'text-transparent'"
      />
      <span class="min-w-0 flex-1 *:block *:truncate">
        <b>{{ item.name }}</b><span class="note">{{
          item.managers.map((manager) => manager.username).join(", ") ||
          (item.isAutopilot ? "Run by the computer" : "No manager")
        }}</span>
      </span>
      <span v-if="item.isBot" class="tag">Bot</span>
      <span class="tag">Rated {{ item.rating }}</span>
    </button>
  </PagedList>
</template>
