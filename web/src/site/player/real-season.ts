// Sets a player's real season beside his line in a league.
import type { PlayerProfileFragment } from "#graphql";
import { formatAverage } from "@/format";

export interface Comparison {
  label: string;
  real: number | undefined;
  here: number | undefined;
  format: (rate: number) => string;
}

const share = (part: number, whole: number): number | undefined => (whole ? part / whole : undefined);
const formatPercent = (rate: number): string => `${(100 * rate).toFixed(1)}%`;

/** A pitcher's line has no at bats, so his rates are of the batters that he faced. Walks include hit batters. */
export function compareWithRealSeason({ template, career }: PlayerProfileFragment): Comparison[] {
  const real = template.realSeason;
  if (!real) return [];
  const realWalkRate = share(real.walks, real.plateAppearances);

  if (template.pitcher) {
    const { hits, walks, hitBatters, battersFaced } = career.pitching;
    const freePasses = walks + hitBatters;
    return [
      { label: "OBP against", real: real.onBase, here: share(hits + freePasses, battersFaced), format: formatAverage },
      {
        label: "Hit rate",
        real: share(real.hits, real.plateAppearances),
        here: share(hits, battersFaced),
        format: formatPercent,
      },
      { label: "Walk rate", real: realWalkRate, here: share(freePasses, battersFaced), format: formatPercent },
    ];
  }

  const { average, onBase, slugging, walks, hitByPitch, plateAppearances } = career.batting;
  return [
    { label: "AVG", real: real.average, here: average ?? undefined, format: formatAverage },
    { label: "OBP", real: real.onBase, here: onBase ?? undefined, format: formatAverage },
    { label: "SLG", real: real.slugging, here: slugging ?? undefined, format: formatAverage },
    {
      label: "Walk rate",
      real: realWalkRate,
      here: share(walks + hitByPitch, plateAppearances),
      format: formatPercent,
    },
  ];
}
