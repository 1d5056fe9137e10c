// Restores a page's scroll position after Back or Forward.
import type { RouterScrollBehavior } from "vue-router";

const HOLD_FOR_MS = 10_000;
const TAKING_OVER = ["pointerdown", "wheel", "keydown"];

let holding: AbortController | undefined;

export const scrollBehavior: RouterScrollBehavior = (to, from, saved) => {
  holding?.abort();
  if (saved) holdAt(saved);
  return saved ?? (to.path === from.path ? false : { top: 0 });
};

/** A page grows as its parts load, so it is scrolled again each time, until the user takes over. */
function holdAt(position: ScrollToOptions): void {
  const hold = new AbortController();
  const growth = new ResizeObserver(() => scrollTo(position));
  growth.observe(document.body);
  hold.signal.addEventListener("abort", () => growth.disconnect());
  for (const event of TAKING_OVER) addEventListener(event, () => hold.abort(), { signal: hold.signal, passive: true });
  setTimeout(() => hold.abort(), HOLD_FOR_MS);
  holding = hold;
}
