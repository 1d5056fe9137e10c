// Ties subscriptions and watchers to the life of a value.
import { type WatchSource, effectScope, onWatcherCleanup, watch } from "vue";

/** Runs `start` for each value that `source` takes, and ends what it started when the value goes. */
export function whileSet<Value>(source: WatchSource<Value | null | undefined>, start: (value: Value) => void): void {
  watch(
    source,
    (value) => {
      if (!value) return;
      const scope = effectScope(true);
      scope.run(() => start(value));
      onWatcherCleanup(() => scope.stop());
    },
    { immediate: true },
  );
}
