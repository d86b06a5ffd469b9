/** Matches the whole of any of some patterns, which are written with white space between them. */
export function wholeMatchOf(patterns: string): RegExp {
  return new RegExp(`^(?:${patterns.trim().split(/\s+/).join("|")})$`);
}
