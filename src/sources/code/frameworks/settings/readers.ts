// How each language and framework reads an environment variable or a setting.
import type { Node } from "web-tree-sitter";
import type { Spelling } from "../../facts/chain.js";
import type { KeyRead } from "../../facts/frameworks.js";
import { field, lineOf, namedChildrenOf } from "../../parse/syntax.js";
import type { Framework, FrameworkFile } from "../syntax/file.js";
import { keySetBy } from "./declarations.js";

/** A match is what reads. The key is its group `word`, or else the expression that starts where the match ends. */
interface Reader {
  pattern: RegExp;
  /** What stands before the key in its full name. */
  above?: string;
  /** It may be any object's member, so it counts only if code declares the key. */
  unsure?: true;
}

/** A function of the application's own that is named for the environment, and is given a name in capitals. */
const WRAPPER: Reader = {
  pattern: /\b(?![\w.]*([sS]et|[pP]ut|[sS]tub|[dD]el))\w*[eE]nv(?!elop)\w*(?:\.\w+)?\(\s*(?=["'][A-Z][A-Z\d_]+["'])/g,
};

const JVM: Reader[] = [
  { pattern: /\b(?:System|\w*[eE]nv(?:ironment)?(?:\(\))?)\.(?:getenv|get(?:Required)?Property)\(\s*/g },
];

const READERS: Record<string, Reader[]> = {
  ecmascript: [
    { pattern: /\b(?:process|import\.meta|Bun|c)\.env(?:\??\.(?<word>\w+)\b(?!\()|\[)/g },
    {
      pattern: /\b(?:Deno\.env|config|(?:this\.)?\w*[cC]onfig(?:Service)?)\.get(?:OrThrow)?(?:<[^(]*>)?\(\s*(?=["'`])/g,
    },
  ],
  python: [
    {
      pattern:
        /\b(?:(?:os\.)?environ|(?:current_)?app\.config)(?:\[|\.(?:get|pop|setdefault)\(\s*)|\b(?:os\.)?getenv\(\s*/g,
    },
    { pattern: /(?<![.\w])config\(\s*(?=["'][A-Z])|\b(?:get|has)attr\(settings, /g },
    { pattern: /(?<![.\w])settings\.(?<word>[A-Z][A-Z\d_]+)\b/g },
    { pattern: /\b\w*(?:[sS]ettings|[cC]onfig|SETTINGS)(?:\(\))?\.(?<word>\w+)\b(?!\()/g, unsure: true },
  ],
  go: [
    { pattern: /\b(?:os\.(?:Getenv|LookupEnv)|viper\.(?:Get\w*|IsSet))\(\s*/g },
    {
      pattern: /\b\w*(?:[cC]onf(?:ig)?|[cC]fg|[sS]ettings)(?:\(\))?(?:\.\w+)*\.(?<word>[A-Z]\w+)\b(?![(.])/g,
      unsure: true,
    },
    // A constant that is named for the variable whose name it holds.
    { pattern: /\b\w+\((?:[^()\n]*, )?(?=(?:\w+\.)?[eE]nv[A-Z]\w+[,)])/g },
  ],
  java: JVM,
  kotlin: JVM,
  rust: [{ pattern: /\b(?:std::)?env::var(?:_os)?\(\s*|\b(?:option_)?env!\(\s*/g }],
  ruby: [
    { pattern: /\bENV(?:\[|\.(?:fetch|key\?|include\?|has_key\?)[( ]\s*)/g },
    {
      pattern: /\bRails\.(?:application\.config|configuration)\.(?<word>(?:x\.\w+\.)?\w+)\b(?! =[^=]|\()/g,
    },
    { pattern: /\bRails\.application\.(?:credentials|secrets)\.(?<word>\w+)\b(?!\()/g },
  ],
  php: [
    {
      pattern: /(?<![>:\w$])(?:env|getenv|config)\(\s*(?!\[)|\$_ENV\[/g,
    },
    { pattern: /\b(?:Config|Env)::(?:get|has|string|integer|boolean|array)\(\s*/g },
    { pattern: /(?:\bconfig\(\)|(?:\$|->)config|\['config'\])->(?:get|has)\(\s*/g },
  ],
  csharp: [
    { pattern: /\b\w*[cC]onfig(?:uration)?\[|\bEnvironment\.GetEnvironmentVariable\(\s*/g },
    {
      pattern:
        /\b\w*[cC]onfig(?:uration)?\s*\.Get(?:Required)?(?:Value|Section)(?:<[^(]*>)?\(\s*|\bBindConfiguration\(\s*/g,
    },
    { pattern: /\bGetConnectionString\(\s*/g, above: "ConnectionStrings:" },
  ],
};

export function addRead(file: FrameworkFile, at: Node, key: Spelling, via: string, more: Partial<KeyRead> = {}): void {
  file.found.reads.push({ key, via, scope: file.scopeOf(at), line: lineOf(at), sets: keySetBy(at, file), ...more });
}

function read(file: FrameworkFile): void {
  const { language, text } = file.source;
  const taken = new Set<number>();
  for (const { pattern, above, unsure } of [...(READERS[language.name] ?? READERS[language.family] ?? []), WRAPPER]) {
    for (const { node, match } of file.nodesAt(pattern)) {
      const end = match.index + match[0].length;
      const isInString = /string|heredoc|text/.test(node.type);
      const isAssigned = /^(?:[^\n\]]*\])? = /.test(text.slice(end, end + 60));
      if (taken.has(end) || isInString || isAssigned) continue;
      taken.add(end);
      const word = match.groups?.word;
      const given = word ? undefined : file.expressionAt(end);
      // What reads, without its key or its opening bracket: `os.getenv`, `config()->get`.
      const via = match[0]
        .slice(0, word ? -word.length : undefined)
        .replace(/<.*|[([].*(?<!\)\.\w*\(|\)->\w*\()$|[\s(.?[]+$/s, "");
      if (word || given)
        addRead(file, given ?? node, word ? [word] : [above ?? "", ...file.spell(given)], via, { unsure });
    }
  }
  // const { PORT } = process.env
  for (const { node, match } of file.nodesAt(/(?<=\} = )(?:process|import\.meta|Bun)\.env\b(?![.[])/g)) {
    for (const part of namedChildrenOf(field(node.parent?.parent, "name"))) {
      const name = field(part, "key") ?? field(part, "left") ?? part;
      if (part.type !== "rest_pattern") addRead(file, name, [name.text], match[0]);
    }
  }
}

export const settingReaders: Framework = {
  languages: Object.keys(READERS),
  reads: "all",
  trigger: /env|conf|cfg|settings|Property\(|viper\.|Rails\.|ConnectionString/i,
  read,
};
