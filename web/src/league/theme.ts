// A league may pick any two colours. These keep the text on them readable.

type Rgb = number[];

/** White text on it has a contrast of 7 or more. */
const LIGHTEST_BRAND = 0.1;
/** Ink has 7 or more on it, and it has 3 or more on the brand. */
const DARKEST_ACCENT = 0.41;

const parse = (hex: string): Rgb => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
const print = (rgb: Rgb): string => `#${rgb.map((part) => part.toString(16).padStart(2, "0")).join("")}`;

/** As WCAG defines it. */
export function luminance(hex: string): number {
  const linear = (part: number) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const [red = 0, green = 0, blue = 0] = parse(hex).map((part) => linear(part / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function nearest(hex: string, toward: number, isReadable: (luminance: number) => boolean): string {
  const mixed = (share: number) => print(parse(hex).map((part) => Math.round(part + (toward - part) * share)));
  let share = 0;
  while (share < 1 && !isReadable(luminance(mixed(share)))) share += 1 / 64;
  return mixed(share);
}

export function palette(theme: { primaryColor: string; accentColor: string }): { brand: string; accent: string } {
  return {
    brand: nearest(theme.primaryColor, 0, (value) => value <= LIGHTEST_BRAND),
    accent: nearest(theme.accentColor, 255, (value) => value >= DARKEST_ACCENT),
  };
}
