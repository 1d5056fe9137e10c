<template>
  <!-- This keeps a long form's button in sight, above a phone's navigation. -->
  <div
    class="sticky bottom-[calc(4rem+env(safe-area-inset-bottom))] z-10 flex flex-col gap-2 rounded-xl border border-line bg-white p-2 shadow-lg md:bottom-4 [@media(max-height:32rem)]:static"
  >
    <slot />
  </div>
</template>
