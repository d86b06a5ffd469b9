// Languages whose names are not resolved: each is one query. docs/languages.md says how to add one.
import { ALL_FILES, type Language } from "../parse/language.js";

function secondTier(name: string, extensions: string[], query: string): Language {
  return {
    name,
    family: name,
    extensions,
    query,
    guessed: true,
    expressions: {},
    imports: () => [],
    modules: () => ({
      keyOf: ({ path }) => path,
      nameOf: ({ path }) => path,
      find: () => undefined,
      visible: () => [ALL_FILES],
      root: ALL_FILES,
    }),
  };
}

const bash = `
(function_definition name: (_) @name) @define.function
(command_name (word) @call)
`;

const dart = `
(class_definition name: (_) @name) @define.class
(mixin_declaration (identifier) @name (class_body) @body) @define.trait
(enum_declaration name: (_) @name) @define.enum
(extension_declaration name: (_) @name) @define.class
(type_alias . (type_identifier) @name) @define.type
((function_signature name: (_) @name) @define.function . (function_body) @end)
((method_signature (_ name: (identifier) @name)) @define.function . (function_body) @end)
(declaration (function_signature name: (_) @name)) @define.function
[(superclass (type_identifier) @base) (mixins (type_identifier) @base) (interfaces (type_identifier) @base)]
((identifier) @call . (selector (argument_part)))
((selector (_ (identifier) @call)) . (selector (argument_part)))
(type_identifier) @use
`;

const elixir = `
(call target: (identifier) @keyword (arguments . (alias) @name) (do_block) @body
  (#any-of? @keyword "defmodule" "defprotocol")) @define.module
(call target: (identifier) @keyword
  (arguments . [(identifier) @name (call target: (identifier) @name) (binary_operator left: (call target: (_) @name))])
  (do_block)? @body (#match? @keyword "^def(macro|guard|delegate)?p?$")) @define.function
(call target: (identifier) @keyword (arguments . (string) @name) (do_block) @body (#eq? @keyword "test")) @define.test
(call target: [(identifier) @call (dot right: (identifier) @call)])
(alias) @use
`;

const lua = `
(function_declaration name: [(identifier) @name (_ field: (_) @name) (_ method: (_) @name)]) @define.function
(assignment_statement (variable_list . name: [(identifier) @name (_ field: (_) @name)])
  (expression_list . value: (function_definition) @function)) @define.function
(field name: (identifier) @name value: (function_definition) @function) @define.function
(function_call name: [(identifier) @call (_ field: (_) @call) (_ method: (_) @call)])
`;

const scala = `
(class_definition name: (_) @name) @define.class
(object_definition name: (_) @name) @define.class
(trait_definition name: (_) @name) @define.trait
(enum_definition name: (_) @name) @define.enum
(type_definition name: (_) @name) @define.type
[(function_definition name: (_) @name) (function_declaration name: (_) @name)] @define.function
(template_body (val_definition pattern: (identifier) @name) @define.field)
(extends_clause type: [(type_identifier) @base (generic_type type: (type_identifier) @base)])
(call_expression function: [(identifier) @call (generic_function function: (identifier) @call)])
(field_expression field: (identifier) @call)
(field_expression value: (identifier) @use)
(type_identifier) @use
`;

const swift = `
(class_declaration declaration_kind: ["class" "actor"] name: (_) @name) @define.class
(class_declaration declaration_kind: "struct" name: (_) @name) @define.struct
(class_declaration declaration_kind: "enum" name: (_) @name) @define.enum
(class_declaration declaration_kind: "extension" name: (_) @name @owner) @define.extension
(protocol_declaration name: (_) @name) @define.interface
(typealias_declaration name: (type_identifier) @name) @define.type
(function_declaration name: (simple_identifier) @name) @define.function
(protocol_function_declaration name: (simple_identifier) @name) @define.function
(init_declaration name: "init" @name) @define.constructor
(class_body (property_declaration name: (pattern (simple_identifier) @name) computed_value: (_)? @body) @define.field)
(inheritance_specifier (user_type . (type_identifier) @base))
(call_expression . [(simple_identifier) @call (navigation_expression suffix: (_ suffix: (simple_identifier) @call))])
(navigation_expression target: (simple_identifier) @use)
(type_identifier) @use
`;

export const SECOND_TIER: Language[] = [
  secondTier("bash", [".sh", ".bash"], bash),
  secondTier("dart", [".dart"], dart),
  secondTier("elixir", [".ex", ".exs"], elixir),
  secondTier("lua", [".lua"], lua),
  secondTier("scala", [".scala"], scala),
  {
    ...secondTier("swift", [".swift"], swift),
    // The grammar cannot parse compiler directives.
    script: (text) => ({
      code: text.replace(/^[ \t]*#(if|else|endif).*/gm, "").replace(/#(un)?available\(.*?\)/g, "true"),
    }),
  },
];
