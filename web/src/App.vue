<script setup lang="ts">
// Shows the screen for the current route, once the league and the viewer are known.
import { computed, defineAsyncComponent, nextTick, watchEffect } from "vue";
import { useRoute, useRouter } from "vue-router";
import { useViewer } from "./account/viewer";
import { useOutbox } from "./game/outbox";
import { useSite } from "./league/store";
import UnderwayBar from "./play/UnderwayBar.vue";
import { fromFragment, signInAndReturn } from "./router";
import AppShell from "./shell/AppShell.vue";
import ToastList from "./shell/ToastList.vue";
import { useTelemetry } from "./telemetry/store";
import LoadState from "./ui/LoadState.vue";
import EmptyState from "./ui/EmptyState.vue";

const NoticeBanner = defineAsyncComponent(() => import("./admin/NoticeBanner.vue"));

const route = useRoute();
const router = useRouter();
const site = useSite();
const viewer = useViewer();
// The outbox sends what was decided offline, whichever screen is open.
useOutbox();
const telemetry = useTelemetry();

const startup = computed(() => ({
  isLoaded: !!site.league && viewer.isKnown,
  error: site.load.error ?? viewer.load.error,
  reload() {
    site.load.reload();
    viewer.load.reload();
  },
}));
/** The league's front page shows the notice itself. */
const notice = computed(() => (route.path === "/league" ? undefined : viewer.load.data?.serverInfo.notice));
const mustSignIn = computed(() => !!route.meta.needs && viewer.isKnown && !viewer.user);
/** A franchise's screens are public, so a link may name the league to show. */
const linkedLeague = computed(() =>
  route.meta.onlyIn?.kind === "FRANCHISE" ? site.leagueBySlug(route.query.league) : undefined,
);
/** This is where to go instead, if this kind of league has no such screen. */
const detour = computed(() => {
  const { onlyIn } = route.meta;
  const kind = (linkedLeague.value ?? site.league)?.kind;
  return startup.value.isLoaded && onlyIn && onlyIn.kind !== kind ? onlyIn.otherwise : undefined;
});
/** A screen is made anew for another subject, user, team or league, so none has to follow such a change. */
const identity = computed(() =>
  [
    route.path,
    fromFragment(route, "share"),
    viewer.user?.id,
    viewer.team?.id,
    site.league?.id,
    linkedLeague.value?.id,
  ].join(),
);

watchEffect(() => {
  if (detour.value) router.replace(detour.value);
  else if (mustSignIn.value) router.replace(signInAndReturn(route));
});
watchEffect(() => {
  document.title = [route.meta.title, site.pageLeague?.name ?? "Dugout"].filter(Boolean).join(" · ");
});
router.afterEach(async (to, from) => {
  const isFirstPage = !from.matched.length;
  const isAnotherPage = to.path !== from.path;
  if (isFirstPage || isAnotherPage) telemetry.track("screen_viewed", to.meta.title);
  if (isFirstPage || !isAnotherPage) return;
  await nextTick();
  document.querySelector("main")?.focus({ preventScroll: true });
});
</script>

<template>
  <UnderwayBar v-if="viewer.user" />
  <main v-if="!startup.isLoaded" class="mx-auto max-w-md p-8"><LoadState :of="startup" /></main>
  <RouterView v-else-if="route.meta.isFullScreen" :key="identity" />
  <AppShell v-else>
    <NoticeBanner v-if="notice" :text="notice.text" />
    <EmptyState v-if="route.meta.needs === 'team' && viewer.user && !viewer.team" text="You have no team.">
      <h1 class="sr-only">{{ route.meta.title }}</h1>
      <RouterLink to="/leagues" class="button primary">Join a league</RouterLink>
    </EmptyState>
    <RouterView v-else-if="!mustSignIn && !detour" :key="identity" />
  </AppShell>
  <ToastList />
</template>
