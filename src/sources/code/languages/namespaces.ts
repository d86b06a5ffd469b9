// Modules as Java, Kotlin, C# and PHP have them: a file declares its namespace, wherever it lies.
import type { FileFacts } from "../facts/file.js";
import { baseStemOf } from "../files/paths.js";
import type { ModuleSystem } from "../parse/language.js";

export function namespaces(
  files: FileFacts[],
  separator: string = ".",
): Required<Omit<ModuleSystem, "visible" | "declaredName">> {
  const keyOf = (file: FileFacts): string => file.code?.package ?? "";
  const declared = new Set(files.flatMap((file) => enclosing(keyOf(file), separator)));
  const known = (key: string): string | undefined => (declared.has(key) ? key : undefined);
  return {
    keyOf,
    nameOf: (file) => [keyOf(file), baseStemOf(file.path)].filter(Boolean).join(separator),
    find: known,
    child: (key, part) => known(key ? key + separator + part : part),
    root: "",
    separator,
  };
}

/** A namespace and those around it, innermost first, down to the one with no name. */
export function enclosing(key: string, separator: string = "."): string[] {
  const parts = key ? key.split(separator) : [];
  return [...parts.map((_, index) => parts.slice(0, parts.length - index).join(separator)), ""];
}

/** `java.util.List<String>` is `List`. */
export function simpleType(text: string): string {
  return text.replace(/<.*>|@\w+|[\s?]/gs, "").replace(/^(\w+\.)+(?=\w)/, "");
}
