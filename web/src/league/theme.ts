// Adjusts a league's two colours, which may be any, to keep the text on them readable.

type Rgb = number[];

/** White text has a contrast of 7 or more on a colour of this luminance. */
const LIGHTEST_BRAND = 0.1;
/** Ink has a contrast of 7 or more on a colour of this luminance, which itself has 3 or more on the brand colour. */
const DARKEST_ACCENT = 0.41;
/** White text has a contrast of 4.5 or more on a colour of this luminance. */
const LIGHTEST_DARK_PRIMARY = 0.17;
/** A colour of this luminance has a contrast of 3 or more on a dark surface. */
const DARKEST_DARK_PRIMARY = 0.15;
/** Text of this luminance has a contrast of 7 or more on a dark surface. */
const DARKEST_DARK_BRAND_INK = 0.42;
/** A green or a yellow that is lighter than this glares. */
const LIGHTEST_DARK_BRAND_INK = 0.48;
/** Adding this to each channel makes a colour that is nearly black brighten to a grey, not to a vivid hue. */
const CHANNEL_LIFT = 8;

const parseHex = (hex: string): Rgb => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
const toHex = (rgb: Rgb): string => `#${rgb.map((part) => part.toString(16).padStart(2, "0")).join("")}`;

/** Gives a colour's relative luminance, as WCAG defines it. */
export function luminance(hex: string): number {
  const linear = (part: number) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const [red = 0, green = 0, blue = 0] = parseHex(hex).map((part) => linear(part / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** Mixes in as little as will do of black (`toward` is 0) or white (255). */
function nearestReadable(hex: string, toward: number, isReadable: (luminance: number) => boolean): string {
  const mixed = (share: number) => toHex(parseHex(hex).map((part) => Math.round(part + (toward - part) * share)));
  let share = 0;
  while (share < 1 && !isReadable(luminance(mixed(share)))) share += 1 / 64;
  return mixed(share);
}

export function palette(theme: { primaryColor: string; accentColor: string }): { brand: string; accent: string } {
  return {
    brand: nearestReadable(theme.primaryColor, 0, (value) => value <= LIGHTEST_BRAND),
    accent: nearestReadable(theme.accentColor, 255, (value) => value >= DARKEST_ACCENT),
  };
}

/** Gives the shades of the brand colour that stand out in the dark theme: one to fill controls, and one for text. */
export function darkPalette(brand: string): { primary: string; brandInk: string } {
  // Scaling the channels keeps the colour rich, where white alone would turn a navy grey.
  const channels = parseHex(brand).map((part) => part + CHANNEL_LIFT);
  const vivid = toHex(channels.map((part) => Math.round((255 * part) / Math.max(...channels))));
  const shadeBetween = (darkest: number, lightest: number) => {
    const lightEnough = nearestReadable(vivid, 255, (value) => value >= darkest);
    return nearestReadable(lightEnough, 0, (value) => value <= lightest);
  };
  return {
    primary: shadeBetween(DARKEST_DARK_PRIMARY, LIGHTEST_DARK_PRIMARY),
    brandInk: shadeBetween(DARKEST_DARK_BRAND_INK, LIGHTEST_DARK_BRAND_INK),
  };
}
