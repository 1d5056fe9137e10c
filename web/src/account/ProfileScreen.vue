<script setup lang="ts">
// Shows the user's level, teams and achievements, and signs them out.
import { computed } from "vue";
import { useRouter } from "vue-router";
import { ProfileDocument, SignOutDocument } from "#graphql";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import { clearSession, refreshToken } from "@/api/tokens";
import { formatNumber } from "@/format";
import { managerPath } from "@/site/links";
import OwnTeams from "@/teams/OwnTeams.vue";
import LoadState from "@/ui/LoadState.vue";
import MeterBar from "@/ui/MeterBar.vue";
import AchievementList from "./AchievementList.vue";
import { useViewer } from "./viewer";

const viewer = useViewer();
const router = useRouter();
const action = useAction();
const load = useLoad(ProfileDocument, () => ({}));
const progress = computed(() => load.data?.viewer);

async function signOut(): Promise<void> {
  const token = refreshToken.value;
  await router.push("/");
  // This device forgets the session even if the server cannot be told.
  if (token) await action.run(SignOutDocument, { refreshToken: token });
  clearSession();
}
</script>

<template>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <div class="flex flex-col gap-4">
      <div class="panel flex items-center gap-4">
        <p
          class="grid size-18 shrink-0 place-content-center rounded-full bg-accent text-center text-xs font-bold uppercase"
        >
          Level <span class="font-display text-4xl leading-8">{{ viewer.user?.level }}</span>
        </p>
        <div class="flex min-w-0 flex-1 flex-col gap-2">
          <h1 class="title normal-case">{{ viewer.user?.displayName }}</h1>
          <template v-if="progress">
            <MeterBar
              v-if="progress.nextLevelXp"
              label="XP for the next level"
              :value="progress.xp"
              :max="progress.nextLevelXp"
            />
            <p class="note">
              {{ formatNumber(progress.xp) }} XP{{
                progress.nextLevelXp
                  ? `, and ${formatNumber(progress.nextLevelXp - progress.xp)} more for the next level and a pack`
                  : ""
              }}
            </p>
          </template>
        </div>
      </div>
      <OwnTeams />
      <div class="grid grid-cols-2 gap-2 *:last:odd:col-span-2">
        <RouterLink v-if="viewer.user" :to="managerPath(viewer.user.id)" class="button">Your public page</RouterLink>
        <RouterLink to="/help" class="button">Help</RouterLink>
        <RouterLink v-if="viewer.user?.isAdmin" to="/activity" class="button">Activity</RouterLink>
        <RouterLink v-if="viewer.user?.isAdmin" to="/admin" class="button">Admin</RouterLink>
        <RouterLink to="/settings" class="button">Settings</RouterLink>
        <button class="button" @click="signOut">Sign out</button>
      </div>
    </div>
    <section class="flex flex-col gap-2">
      <h2 class="heading">Achievements</h2>
      <LoadState :of="load" :empty="!load.data?.achievements.length && 'This server has none.'">
        <AchievementList v-if="load.data" :profile="load.data" />
      </LoadState>
    </section>
  </div>
</template>
