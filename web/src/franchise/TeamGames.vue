<script setup lang="ts">
// Lists the viewer's games that the next step does not lead to, and the team's latest results.
import { computed } from "vue";
import { MyGamesDocument, OpenGamesDocument, type SummaryFragment, TeamGamesDocument } from "#graphql";
import { type Pages, poll, usePages } from "@/api/queries";
import GameList from "@/play/GameList.vue";

const LATEST_RESULTS = 4;

const { slug, teamId, nextGameId = undefined } = defineProps<{ slug: string; teamId: string; nextGameId?: string }>();

const useMyGames = (status: "ACTIVE" | "PENDING") =>
  usePages(
    MyGamesDocument,
    () => ({ status }),
    (data) => data.viewer?.games,
  );
const active = useMyGames("ACTIVE");
const pending = useMyGames("PENDING");
const open = usePages(
  OpenGamesDocument,
  () => ({ league: slug }),
  (data) => data.league?.openGames,
);
const played = usePages(
  TeamGamesDocument,
  () => ({ teamId, status: "COMPLETED" as const }),
  (data) => data.team?.games,
);
const latest = computed(() => ({ ...played, items: played.items.slice(0, LATEST_RESULTS), hasMore: false }));

function withoutNext(list: Pages<SummaryFragment>): Pages<SummaryFragment> {
  return { ...list, items: list.items.filter(({ id }) => id !== nextGameId) };
}

for (const list of [active, pending, open]) poll(list, 15);
</script>

<template>
  <GameList :of="withoutNext(active)" title="In play" />
  <GameList :of="withoutNext(pending)" title="Not started" />
  <GameList :of="{ ...open, items: open.items.filter(({ viewerSide }) => !viewerSide) }" title="Open games" />
  <GameList :of="latest" title="Latest results" />
</template>
