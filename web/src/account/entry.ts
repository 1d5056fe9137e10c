import { watchEffect } from "vue";
import { useRoute, useRouter } from "vue-router";
import { userId } from "@/api/tokens";
import { nextPage } from "@/router";

/** For the ways in: once someone is signed in, by this tab or another, they go on to where they were bound. */
export function leaveOnceSignedIn(next?: () => string | undefined): void {
  const [route, router] = [useRoute(), useRouter()];
  const asked = nextPage(route);
  watchEffect(() => userId.value && router.replace(next?.() ?? asked), { flush: "sync" });
}
