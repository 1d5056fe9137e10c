<script setup lang="ts">
import { Check } from "@lucide/vue";
import { refDebounced } from "@vueuse/core";
import { computed, ref } from "vue";
import { type LeagueFragment, LeagueTeamsDocument, type RivalFragment, UserTeamsDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { type Pages, useLoad, usePages } from "@/api/queries";
import { useLeague } from "@/league/store";
import PagedList from "@/ui/PagedList.vue";
import TextField from "@/ui/TextField.vue";

export interface NamedTeam {
  id: string;
  name: string;
}

/** With `among`, it lists all that league's teams. Without, it lists the viewer's rivals. */
const { among = undefined, picked = undefined } = defineProps<{ among?: LeagueFragment; picked?: NamedTeam[] }>();
defineEmits<{ pick: [NamedTeam] }>();
const [league, viewer, typed] = [among ?? useLeague(), useViewer(), ref("")];
const username = refDebounced(
  computed(() => typed.value.trim()),
  250,
);
const all = usePages(
  LeagueTeamsDocument,
  () => ({ league: league.slug, first: among && 100 }),
  (data) => data.league?.teams,
);
const found = useLoad(UserTeamsDocument, () => (username.value ? { username: username.value } : undefined));

const rivals = computed<Pages<RivalFragment>>(() => {
  const list = username.value ? { ...all, ...found, items: found.data?.user?.teams ?? [], hasMore: false } : all;
  return {
    ...list,
    items: list.items.filter((team) => team.league.id === league.id && (among || !viewer.manages(team.id))),
  };
});
const isPicked = (team: NamedTeam) => picked?.some(({ id }) => id === team.id);
</script>

<template>
  <TextField v-model="typed" label="Find by a manager's username" type="search" maxlength="32" autocapitalize="none" />
  <slot :teams="rivals.items" />
  <PagedList
    v-slot="{ item }"
    :of="rivals"
    :empty="
      username
        ? 'Nobody of that name has a team in this league.'
        : `No ${among ? '' : 'other '}team has joined this league yet.`
    "
  >
    <button type="button" class="row" :aria-pressed="isPicked(item)" @click="$emit('pick', item)">
      <Check
        v-if="picked"
        class="size-6 shrink-0 rounded-md border border-edge p-0.5 text-white"
        :class="{ 'bg-brand': isPicked(item) }"
      />
      <span class="min-w-0 flex-1 *:block *:truncate">
        <b>{{ item.name }}</b><span class="note">{{
          item.managers.map((manager) => manager.username).join(", ") || "No manager"
        }}</span>
      </span>
      <span class="tag">Rated {{ item.rating }}</span>
    </button>
  </PagedList>
</template>
