import { sum } from "../../../base/collections.js";
import { lookUpName } from "./names.js";
import { ancestryOf, type Entity, isCallableEntity, type Meaning, placeOfEntity } from "./program.js";

const NUMBERS = ["byte", "short", "char", "int", "long", "float", "double"];
const BOXES = new Map(Object.entries({ Integer: "int", Character: "char" }));
/** What other languages call Java's types. */
const SPELLINGS = new Map(
  Object.entries({ string: "String", bool: "boolean", object: "Object", Any: "Object", Int: "int" }),
);
/** Types that nothing extends, so that an argument of any other type cannot be one. */
const FINAL = /^(String|Class|boolean|byte|short|char|int|long|float|double)$|\[\]$/;

/** What the final types of the standard library also are. */
const SUPERTYPES =
  /^(Class Type|String CharSequence|(byte|short|int|long|float|double) Number|\S+ (Comparable|Serializable))$/;

/** How well an argument fits a parameter. An overload's score is the sum over its arguments. */
const EXACT = 100;
const CONVERTED = 50;
const POSSIBLE = 10;
const IMPOSSIBLE = Number.NEGATIVE_INFINITY;

/** The overloads that fit the arguments best. Their types are worked out only if their number does not decide. */
export function bestOverloads(candidates: Entity[], count: number, types: () => (Meaning | undefined)[]): Entity[] {
  const fitting = candidates.filter((candidate) => {
    const { parameters = [], required } = candidate.definition;
    if (!isCallableEntity(candidate)) return false;
    const isOpen = isVariadic(parameters);
    const fewest = candidate.prototype?.definition.required ?? required ?? parameters.length - Number(isOpen);
    return count >= fewest && (isOpen || count <= parameters.length);
  });
  if (fitting.length < 2) return fitting;
  const given = types();
  const scores = fitting.map((candidate) => {
    const { parameters = [] } = candidate.definition;
    const fits = given.map((type, index) =>
      fit(type, (parameters[index] ?? parameters.at(-1) ?? "").replace("...", ""), candidate),
    );
    // Of two that fit equally, the one that needs neither defaults nor a list of arguments wins.
    return sum(fits) - Number(parameters.length > count || isVariadic(parameters));
  });
  const best = Math.max(...scores);
  return fitting.filter((_, index) => scores[index] === best);
}

function isVariadic(parameters: string[]): boolean {
  return parameters.at(-1)?.endsWith("...") ?? false;
}

export function canTake(argument: Meaning | undefined, parameter: string, candidate: Entity): boolean {
  return fit(argument, parameter, candidate) > IMPOSSIBLE;
}

function fit(given: Meaning | undefined, written: string, candidate: Entity): number {
  const parameter = SPELLINGS.get(written) ?? written;
  const argument = given?.is === "foreign" ? { ...given, name: SPELLINGS.get(given.name) ?? given.name } : given;
  const takesAnything = parameter === "Object" || /^([A-Z]\d?|T[A-Z][a-z]\w*)$/.test(parameter);
  const isOurs = !takesAnything && lookUpName(parameter, "type", placeOfEntity(candidate)).is === "defined";
  if (argument?.is === "instance") {
    const distance = ancestryOf(argument.type).findIndex(({ definition }) => definition.name === parameter);
    if (distance >= 0) return EXACT - distance;
    return isOurs || FINAL.test(unboxed(parameter)) ? IMPOSSIBLE : POSSIBLE + Number(takesAnything);
  }
  // A foreign constant, such as `Integer.MAX_VALUE`, has a name but no known type.
  if (argument?.is !== "foreign" || !(FINAL.test(argument.name) || /^[A-Z]\w*[a-z]/.test(argument.name)))
    return POSSIBLE;
  if (argument.name === parameter) return EXACT;
  const [from, to] = [unboxed(argument.name), unboxed(parameter)];
  if (from === to) return CONVERTED - NUMBERS.length;
  if (NUMBERS.includes(from) && NUMBERS.includes(parameter)) {
    const widening = NUMBERS.indexOf(to) - NUMBERS.indexOf(from);
    return widening > 0 ? CONVERTED - widening : IMPOSSIBLE;
  }
  // A type from outside cannot extend one of ours.
  if (isOurs || FINAL.test(to)) return IMPOSSIBLE;
  if (SUPERTYPES.test(`${from} ${to}`)) return POSSIBLE + 1;
  return takesAnything || !FINAL.test(from) ? POSSIBLE : IMPOSSIBLE;
}

function unboxed(type: string): string {
  return BOXES.get(type) ?? (/^(Boolean|Byte|Short|Long|Float|Double)$/.test(type) ? type.toLowerCase() : type);
}
