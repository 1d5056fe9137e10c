// Says which layout the game screen has. The variants of the same names in `style.css` use the same queries.
import { useMediaQuery } from "@vueuse/core";

export const isRoomy = useMediaQuery("(min-width: 48rem) and (min-height: 32.01rem)");
export const isShort = useMediaQuery("(max-width: 47.99rem) and (max-height: 50rem), (max-height: 32rem)");
export const isSideways = useMediaQuery("(min-width: 34rem) and (max-height: 32rem)");
