<script setup lang="ts">
// Lists the awards and the leads that players have won.
import { Award } from "@lucide/vue";
import type { HonourFragment, HonourKind } from "#graphql";
import { enumLabel, formatNumber } from "@/format";
import { usePlayerPath } from "@/site/shown-league";

/** An award is won by runs, and any other honour by a count. */
const AWARD_UNITS: Partial<Record<HonourKind, string>> = {
  BEST_HITTER: "runs added",
  BEST_STARTER: "runs saved",
  BEST_RELIEVER: "runs saved",
};

/** A record also names the season in which it was set. */
defineProps<{ title: string; honours: (HonourFragment & { competition?: { name: string } })[] }>();
const pathOfPlayer = usePlayerPath();
</script>

<template>
  <section :aria-label="title" class="flex flex-col gap-2">
    <h2 class="heading">{{ title }}</h2>
    <ul class="rows">
      <li v-for="{ kind, value, card, team, competition } in honours" :key="kind + card.id">
        <RouterLink :to="pathOfPlayer(card.id)" class="row py-1">
          <Award v-if="AWARD_UNITS[kind]" class="size-9 shrink-0 rounded-full bg-accent p-1.5" />
          <span class="min-w-0 flex-1 leading-tight *:block *:truncate">
            <span class="text-xs font-semibold text-muted"
              >{{ enumLabel(kind) }}{{ competition && ` · ${competition.name}` }}</span
            >
            <span
              ><b>{{ card.template.name }}</b> <span class="note">{{ team.name }}</span></span
            >
          </span>
          <span class="shrink-0 text-right leading-none *:block">
            <span class="font-display text-xl leading-none tabular-nums">{{
              AWARD_UNITS[kind] ? value.toFixed(1) : formatNumber(value)
            }}</span>
            <span class="text-2xs text-muted">{{ AWARD_UNITS[kind] }}</span>
          </span>
        </RouterLink>
      </li>
    </ul>
  </section>
</template>
