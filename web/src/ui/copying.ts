// Copies text that is on the screen, and keeps whether that worked.
import { refAutoReset } from "@vueuse/core";
import { ref } from "vue";

const COPIED_FOR_MS = 2000;

/**
 * Plain HTTP has no Clipboard API, and a hidden field outside an open dialog cannot be selected, so this copies the
 * visible text that `select` selects.
 */
export function useCopy(select: () => void) {
  const isCopied = refAutoReset(false, COPIED_FOR_MS);
  const isRefused = ref(false);

  function copy(): void {
    select();
    isCopied.value = document.execCommand("copy");
    isRefused.value = !isCopied.value;
  }

  return { isCopied, isRefused, copy };
}
