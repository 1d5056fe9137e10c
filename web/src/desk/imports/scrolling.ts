// Stops a changing plan from moving the page under the user.
import { nextTick, watch } from "vue";

/** Keeps the focused control where it is on the screen when `content` changes the height of what is above it. */
export function holdFocusInPlace(content: () => unknown): void {
  watch(content, async () => {
    const control = document.activeElement;
    if (!control?.matches("input, select, button, summary")) return;
    const before = control.getBoundingClientRect();
    const isOnScreen = before.bottom > 0 && before.top < innerHeight;
    await nextTick();
    if (isOnScreen && control.isConnected) scrollBy(0, control.getBoundingClientRect().top - before.top);
  });
}
