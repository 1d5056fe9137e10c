<script setup lang="ts">
// Lists the players who can still be drafted.
import { Star } from "@lucide/vue";
import { watchDebounced } from "@vueuse/core";
import { computed } from "vue";
import { DraftPoolDocument } from "#graphql";
import { markStale } from "@/api/client";
import { usePages } from "@/api/queries";
import PlayerButton from "@/franchise/PlayerButton.vue";
import { usePoolSearch } from "@/franchise/pool";
import PoolFilters from "@/franchise/PoolFilters.vue";
import PagedList from "@/ui/PagedList.vue";
import { useRoom } from "./room";

/** A player leaves the list as soon as he is taken. It is topped up when the picks pause. */
const TOP_UP = { debounce: 400, maxWait: 3000 };

const room = useRoom();
const search = usePoolSearch();
const pool = usePages(
  DraftPoolDocument,
  () => ({ id: room.draft.id, filter: search.filtering.filter, sort: search.sort }),
  (data) => data.draft?.available,
);
const available = computed(() => ({ ...pool, items: pool.items.filter(room.isAvailable) }));

watchDebounced(
  () => room.board.made.length,
  () => markStale(["DraftPool"]),
  TOP_UP,
);
</script>

<template>
  <section aria-label="Available players" class="flex flex-col gap-2">
    <PoolFilters :search />
    <PagedList v-slot="{ item }" :of="available" empty="No available player matches the search and filters.">
      <div class="row gap-1 py-1 pr-1">
        <PlayerButton :card="item" @click="room.shownPlayer = item">
          <span class="note max-w-40 truncate max-sm:hidden">{{ item.club }}</span>
        </PlayerButton>
        <button
          v-if="room.own"
          class="button plain"
          :aria-label="`Queue ${item.name}`"
          :aria-pressed="room.queue.has(item)"
          @click="room.queue.toggle(item)"
        >
          <Star class="size-5" :class="{ 'fill-accent': room.queue.has(item) }" />
        </button>
      </div>
    </PagedList>
  </section>
</template>
