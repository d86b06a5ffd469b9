/** Matches the whole of any of some patterns, which are written with white space between them. */
export function oneOf(patterns: string): RegExp {
  return new RegExp(`^(?:${patterns.trim().split(/\s+/).join("|")})$`);
}

/** Matches wherever any of some expressions does. */
export function anyOf(...expressions: RegExp[]): RegExp {
  return new RegExp(expressions.map(({ source }) => source).join("|"));
}
