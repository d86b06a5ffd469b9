// How each language reads an environment variable, or a key of its usual configuration libraries.
import type { Framework } from "../parse/framework.js";
import { lineOf, spell } from "../parse/syntax.js";

/** The query captures what reads as `@via`, and the key as `@key` if it is an expression or `@word` if it is bare. */
function reader(family: string, trigger: RegExp, query: string): Framework {
  return {
    family,
    trigger,
    query,
    read({ via, object, key, word }, outline) {
      const at = key ?? word;
      const spelling = word ? [word.text] : spell(key);
      if (!via || !at || !spelling) return {};
      const name = object ? `${object.text}.${via.text}` : via.text;
      return { reads: [{ key: spelling, via: name, scope: outline.scopeOf(at), line: lineOf(at) }] };
    },
  };
}

const NODE_ENVIRONMENT = '(#match? @via "^(process|import[.]meta|Bun)[.]env$")';

export const environment: Framework[] = [
  reader(
    "java",
    /getenv|Property\(/,
    `(method_invocation object: (_) @object name: (_) @via arguments: (_ . (_) @key)
       (#match? @via "^(getenv|get(Required)?Property)$") (#match? @object "(^System|[eE]nv(ironment)?([(][)])?)$"))`,
  ),
  reader(
    "ecmascript",
    /\.env\b|config\.get\(|configService/,
    `(member_expression object: (member_expression) @via property: (_) @word ${NODE_ENVIRONMENT})
     (subscript_expression object: (member_expression) @via index: (_) @key ${NODE_ENVIRONMENT})
     (variable_declarator name: (object_pattern [
         (shorthand_property_identifier_pattern) @word (pair_pattern key: (_) @word) (object_assignment_pattern left: (_) @word)])
       value: (member_expression) @via ${NODE_ENVIRONMENT})
     (call_expression function: (member_expression) @via arguments: (_ . (string) @key)
       (#match? @via "^(Deno[.]env|config|(this[.])?configService)[.]get(OrThrow)?$"))`,
  ),
  reader(
    "python",
    /environ|getenv|app\.config|BaseSettings/,
    `(subscript value: (_) @via subscript: (_) @key (#match? @via "^((os[.])?environ|(current_)?app[.]config)$"))
     (call function: (_) @via arguments: (_ . (_) @key)
       (#match? @via "^((os[.])?(getenv|environ[.](get|pop|setdefault))|(current_)?app[.]config[.]get)$"))
     (class_definition superclasses: (_ (identifier) @via)
       body: (_ (expression_statement (assignment left: (identifier) @word type: (_)))) (#eq? @via "BaseSettings"))`,
  ),
  reader(
    "go",
    /Getenv|LookupEnv|viper\./,
    `(call_expression function: (selector_expression) @via arguments: (_ . (_) @key)
       (#match? @via "^(os[.](Getenv|LookupEnv)|viper[.](Get[A-Za-z0-9]*|IsSet))$"))`,
  ),
  reader(
    "rust",
    /env(::var|!)/,
    `(call_expression function: (scoped_identifier) @via arguments: (_ . (_) @key) (#match? @via "env::var(_os)?$"))
     (macro_invocation macro: (identifier) @via (token_tree . (string_literal) @key) (#any-of? @via "env" "option_env"))`,
  ),
];
