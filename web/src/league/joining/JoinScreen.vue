<script setup lang="ts">
// Takes whoever follows a league's link to registering, to joining, or to their team there.
import { computed, watchEffect } from "vue";
import { useRouter } from "vue-router";
import { useViewer } from "@/account/viewer";
import EmptyState from "@/ui/EmptyState.vue";
import LeaguePanel from "../LeaguePanel.vue";
import { useSite } from "../store";
import { usePageSubject } from "../subject";

const { slug } = defineProps<{ slug: string }>();
const router = useRouter();
const site = useSite();
const viewer = useViewer();
const league = computed(() => site.leagueBySlug(slug));
const ownTeam = usePageSubject(() => ({ leagueId: league.value?.id }));

async function openTeam(teamId: string): Promise<void> {
  await router.replace("/");
  viewer.pickedTeamId = teamId;
}

watchEffect(() => {
  if (!league.value) return;
  if (!viewer.user) router.replace({ path: "/register", query: { league: slug } });
  else if (ownTeam.value) openTeam(ownTeam.value.id);
  else if (!viewer.team) site.pickedId = league.value.id;
});
</script>

<template>
  <div class="mx-auto flex w-full max-w-xl flex-col gap-4">
    <h1 class="title">Join a league</h1>
    <EmptyState v-if="!league" text="There is no such league. Ask its commissioner for the link again.">
      <RouterLink to="/leagues" class="button">See the leagues</RouterLink>
    </EmptyState>
    <template v-else-if="viewer.user && !ownTeam">
      <ul>
        <LeaguePanel :league />
      </ul>
      <p v-if="league.kind === 'COLLECTING'" class="note">
        If your team is in this league already, do not start another. Give the commissioner your username,
        <b>{{ viewer.user.username }}</b>{{ site.server?.discordSignInUrl ? ", or link Discord in Settings" : "" }}, and
        the team will open here.
      </p>
    </template>
  </div>
</template>
