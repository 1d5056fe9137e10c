<script setup lang="ts">
// Shows the tabs of one section of the main navigation.
import { computed } from "vue";
import { useRoute } from "vue-router";
import { useNavigation } from "@/shell/navigation";

const { section, under = undefined } = defineProps<{
  section: "cards" | "market" | "league";
  /** A screen that has a title of its own gives the path of the tab that it is under. */
  under?: string;
}>();
const route = useRoute();
const navigation = useNavigation();
const tabs = computed(() => navigation.tabs.value[section]);
/** Labels of more letters than this need smaller type to fit a phone. */
const isCrowded = computed(() => Object.values(tabs.value).join("").length > 28);
const isCurrent = (to: string): boolean => to.split("?")[0] === (under ?? route.path);
</script>

<template>
  <h1 v-if="!under" class="sr-only">{{ route.meta.title }}</h1>
  <nav aria-label="Section" class="-mt-2 flex shadow-[inset_0_-1px_var(--color-line)] max-md:overflow-x-auto">
    <RouterLink
      v-for="(label, to) in tabs"
      :key="to"
      :to
      :aria-current="isCurrent(to) ? 'page' : undefined"
      class="heading flex min-h-12 min-w-11 flex-auto shrink-0 -outline-offset-2 items-center justify-center border-b-4 border-transparent px-1 whitespace-nowrap text-muted aria-[current]:border-brand-ink aria-[current]:text-ink sm:flex-none sm:px-5"
      :class="{ 'max-sm:text-base': isCrowded }"
    >
      {{ label }}
    </RouterLink>
  </nav>
</template>
