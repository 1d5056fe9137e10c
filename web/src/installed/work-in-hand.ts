// Judges whether loading the page anew could lose something that the user has done on it.
import type { Router } from "vue-router";

/** Starts to follow what the user does, and gives the check. */
export function followWorkInHand(router: Router): () => boolean {
  let hasTyped = false;
  let hasPressed = false;
  /** A button that leads to another screen may have more to do there, as "Sign out" has. A link has not. */
  let isButtonAtWork = false;

  function notePress({ target }: Event): void {
    hasPressed = true;
    isButtonAtWork = !(target instanceof Element && target.closest("a[href]"));
  }

  addEventListener("input", () => (hasTyped = true), { capture: true });
  for (const type of ["click", "submit", "drop"]) addEventListener(type, notePress, { capture: true });
  addEventListener("popstate", () => (isButtonAtWork = false), { capture: true });
  document.addEventListener("visibilitychange", () => (isButtonAtWork = false));

  router.afterEach((to, from, failure) => {
    if (failure || to.path === from.path) return;
    hasTyped = false;
    hasPressed = isButtonAtWork;
  });

  return () => {
    // The outbox keeps a game's calls through a reload, so presses there do not count.
    const isGame = router.currentRoute.value.meta.isFullScreen;
    return hasTyped || (hasPressed && !isGame) || !!document.querySelector("dialog[open]");
  };
}
