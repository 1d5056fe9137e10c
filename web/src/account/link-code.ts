// Keeps the secret code of a link while its visitor registers or signs in.
import { useSessionStorage } from "@vueuse/core";
import { type Ref, watch } from "vue";
import { useRoute } from "vue-router";
import { fromFragment } from "@/router";

/**
 * Gives the code in the page's fragment, or else the last that this tab saw on the page. It waits in the tab's storage,
 * since the way back from registering is in a query, which servers and proxies log.
 */
export function useLinkCode(): Ref<string> {
  const route = useRoute();
  const code = useSessionStorage(`dugout.code ${route.path}`, "", { flush: "sync" });
  watch(
    () => fromFragment(route, "code"),
    (given) => {
      if (given) code.value = given;
    },
    { immediate: true },
  );
  return code;
}
