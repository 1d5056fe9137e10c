<script setup lang="ts">
import { refDebounced } from "@vueuse/core";
import { computed, ref } from "vue";
import { LeagueTeamsDocument, type RivalFragment, UserTeamsDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { type Pages, useLoad, usePages } from "@/api/queries";
import { useLeague } from "@/league/store";
import PagedList from "@/ui/PagedList.vue";
import TextField from "@/ui/TextField.vue";

export interface NamedTeam {
  id: string;
  name: string;
}

defineEmits<{ pick: [NamedTeam] }>();
const [league, viewer, typed] = [useLeague(), useViewer(), ref("")];
const username = refDebounced(
  computed(() => typed.value.trim()),
  250,
);
const all = usePages(
  LeagueTeamsDocument,
  () => ({ league: league.slug }),
  (data) => data.league?.teams,
);
const found = useLoad(UserTeamsDocument, () => (username.value ? { username: username.value } : undefined));

const rivals = computed<Pages<RivalFragment>>(() => {
  const list = username.value ? { ...all, ...found, items: found.data?.user?.teams ?? [], hasMore: false } : all;
  return { ...list, items: list.items.filter((team) => team.league.id === league.id && !viewer.manages(team.id)) };
});
</script>

<template>
  <TextField v-model="typed" label="Find by a manager's username" type="search" maxlength="32" autocapitalize="none" />
  <PagedList
    v-slot="{ item }"
    :of="rivals"
    :empty="username ? 'Nobody of that name has a team in this league.' : 'No other team has joined this league yet.'"
  >
    <button class="row" @click="$emit('pick', item)">
      <span class="min-w-0 flex-1 *:block *:truncate">
        <b>{{ item.name }}</b><span class="note">{{
          item.managers.map((manager) => manager.username).join(", ")
        }}</span>
      </span>
      <span class="tag">Rated {{ item.rating }}</span>
    </button>
  </PagedList>
</template>
