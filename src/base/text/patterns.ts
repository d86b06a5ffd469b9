/** Matches wherever any of some expressions does, with the flags of the first. */
export function anyOf(...expressions: RegExp[]): RegExp {
  return new RegExp(expressions.map(({ source }) => source).join("|"), expressions[0]?.flags);
}
