// Holds the brief notices that are on screen.
import { defineStore } from "pinia";
import { ref, watch } from "vue";
import { userId } from "@/api/tokens";

const SHOWN_FOR_MS = 5000;
const MOST_SHOWN = 2;

export interface Toast {
  id: number;
  text: string;
  to?: string;
}

export const useToasts = defineStore("toasts", () => {
  const toasts = ref<Toast[]>([]);
  let made = 0;

  function dismiss(id: number): void {
    toasts.value = toasts.value.filter((toast) => toast.id !== id);
  }

  function show(text: string, to?: string): void {
    const id = ++made;
    toasts.value = [...toasts.value, { id, text, to }].slice(-MOST_SHOWN);
    setTimeout(() => dismiss(id), SHOWN_FOR_MS);
  }

  // Whoever uses this tab next must not read the last user's notices.
  watch(
    userId,
    (_now, before) => {
      if (before) toasts.value = [];
    },
    { flush: "sync" },
  );

  return { toasts, show, dismiss };
});
