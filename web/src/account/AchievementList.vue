<script setup lang="ts">
// Lists every achievement, and claims the XP of those that the user has earned.
import { Lock, Trophy } from "@lucide/vue";
import { computed } from "vue";
import { ClaimAchievementDocument, type ProfileQuery } from "#graphql";
import { useAction } from "@/api/action";
import { formatDay, formatNumber } from "@/format";
import { useToasts } from "@/shell/toasts";
import ProblemList from "@/ui/ProblemList.vue";
import { useViewer } from "./viewer";

const { profile } = defineProps<{ profile: ProfileQuery }>();
const viewer = useViewer();
const toasts = useToasts();
const action = useAction();

/** The earned achievements come first, and then the nearest. */
const achievements = computed(() =>
  profile.achievements
    .map((achievement) => ({
      ...achievement,
      earned: profile.viewer?.achievements.find(({ key }) => key === achievement.key),
    }))
    .sort((a, b) => Number(!a.earned) - Number(!b.earned) || a.needed - b.needed),
);
const hasUnclaimed = computed(() => achievements.value.some(({ earned }) => earned && !earned.isClaimed));

async function claim(key: string, xp: number): Promise<void> {
  if (!viewer.team) return;
  const claimed = await action.run(ClaimAchievementDocument, { input: { key, teamId: viewer.team.id } });
  if (claimed) toasts.show(`You claimed ${formatNumber(xp)} XP.`);
}
</script>

<template>
  <p v-if="hasUnclaimed" class="note">
    {{
      viewer.team
        ? `If the XP that you claim brings a new level, ${viewer.team.name} gets the pack.`
        : "Join a league to claim your XP."
    }}
  </p>
  <ProblemList :problems="action.problems" />
  <ul class="grid grid-cols-2 gap-2">
    <li
      v-for="{ key, name, xp, earned } in achievements"
      :key
      class="panel flex flex-col justify-center gap-2 p-2 text-sm leading-tight"
      :class="{ 'bg-transparent text-muted': !earned }"
    >
      <div class="flex items-center gap-2">
        <component
          :is="earned ? Trophy : Lock"
          class="size-10 shrink-0 rounded-full p-2.5"
          :class="earned ? 'bg-accent' : 'bg-line'"
        />
        <p>
          <b class="block">{{ name }}</b>
          <span class="text-xs"
            >{{ earned ? formatDay(earned.earnedAt) : "Not yet" }} · {{ formatNumber(xp) }} XP{{
              earned?.isClaimed ? " claimed" : ""
            }}</span
          >
        </p>
      </div>
      <button
        v-if="earned && !earned.isClaimed && viewer.team"
        class="button accent mt-auto px-2"
        :aria-disabled="action.isBusy"
        @click="claim(key, xp)"
      >
        Claim {{ formatNumber(xp) }} XP<span class="sr-only"> for {{ name }}</span>
      </button>
    </li>
  </ul>
</template>
