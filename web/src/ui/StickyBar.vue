<template>
  <!-- This keeps a long form's button in sight, above a phone's navigation. -->
  <div
    class="sticky bottom-[calc(3.5rem+env(safe-area-inset-bottom))] z-10 flex flex-col gap-2 border-line bg-paper py-2 max-md:-mx-3 max-md:border-t max-md:px-3 md:bottom-0 md:py-3 [@media(max-height:32rem)]:static"
  >
    <slot />
  </div>
</template>
