// Writes the figures that only the site's pages show.

/** Writes a change with its sign, and without one if it rounds to nothing. */
export function formatChange(value: number, digits: number): string {
  const size = Math.abs(value).toFixed(digits);
  if (Number(size) === 0) return size;
  return `${value < 0 ? "−" : "+"}${size}`;
}

export function formatRecord({ wins, losses }: { wins: number; losses: number }): string {
  return `${wins}–${losses}`;
}
