// The stretch of time that a question names.

export interface Period {
  /** As the question has them. */
  words: string;
  /** Days, as `2024-03-01`; `until` is the first that is outside. */
  since: string;
  until?: string;
}

const DAYS: Record<string, number> = { day: 1, week: 7, fortnight: 14, month: 31, quarter: 92, year: 366 };
const NUMBERS = "one two three four five six seven eight nine ten".split(" ");
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const RELATIVE = new RegExp(
  `\\b(?:last|past|this) (?:(\\d{1,4}|${NUMBERS.join("|")}|few|couple of) )?(${Object.keys(DAYS).join("|")})s?\\b`,
  "i",
);
const CALENDAR = new RegExp(
  `\\b(since|after|in|during|on) (?:(${MONTHS.join("|")})[a-z]* )?((?:19|20)\\d\\d)(?:-(\\d\\d))?(?:-(\\d\\d))?\\b`,
  "i",
);

const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export function periodIn(text: string, now: Date): Period | undefined {
  const back = (words: string, days: number): Period => ({ words, since: dayOf(now.getTime() - days * 86_400_000) });
  const [relative, count = "one", unit = ""] = RELATIVE.exec(text) ?? [];
  // "A few" is read generously.
  const many = Number(count) || NUMBERS.indexOf(count.toLowerCase()) + 1 || 3;
  if (relative) return back(relative, many * (DAYS[unit.toLowerCase()] ?? 1));
  const [near] = /\b(?:today|yesterday)\b/i.exec(text) ?? [];
  if (near) return back(near, near.toLowerCase() === "today" ? 0 : 1);

  const [words, preposition = "", name, year, digits, day] = CALENDAR.exec(text) ?? [];
  if (!words) return undefined;
  const month = name ? MONTHS.indexOf(name.toLowerCase()) : digits ? Number(digits) - 1 : undefined;
  const start = (later: number): string =>
    day
      ? dayOf(Date.UTC(Number(year), month, Number(day) + later))
      : dayOf(month === undefined ? Date.UTC(Number(year) + later, 0) : Date.UTC(Number(year), month + later));
  if (/since|after/i.test(preposition)) return { words, since: start(Number(/after/i.test(preposition))) };
  return { words, since: start(0), until: start(1) };
}
