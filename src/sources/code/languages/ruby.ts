// Ruby, with the macros by which Rails and RSpec define methods, associations and tests.
import type { Node } from "web-tree-sitter";
import { CALL, type Chain, EACH, INSTANCE, ROOT, SUPER, THIS, UNKNOWN } from "../facts/chain.js";
import type { Definition, Import } from "../facts/code.js";
import type { FileFacts } from "../facts/file.js";
import { bySuffix, folderOf, joinPath, nearestTo } from "../files/paths.js";
import { constant, type ExpressionReader, inner, name, type Rule } from "../parse/expressions.js";
import { ALL_FILES, type Language, type ModuleSystem } from "../parse/language.js";
import { around, field, isString, lineOf, namedChildrenOf, unquote } from "../parse/syntax.js";
import { singularise } from "./inflect.js";

/** A call of one of the methods, with no receiver. */
const macro = (methods: string, rest: string): string =>
  `(call !receiver method: (identifier) @macro ${rest} (#match? @macro "^(${methods})$"))`;

/** The places where a bare name is an expression: a local, or else a call. */
const OPERAND_HOLDERS =
  `body_statement block_body then else begin argument_list binary unary conditional interpolation array
  element_reference parenthesized_statements if unless elsif if_modifier unless_modifier case while splat_argument
  hash_splat_argument program`.split(/\s+/);

const CALLBACK_MACROS = "(prepend_|append_)?(before|after|around)_[a-z_]+|validate|helper_method";

const query = `
${macro("require|require_relative|require_dependency|load|autoload", "arguments: (_ (string))")} @import

(class name: (_) @name superclass: (superclass (_) @extends)?) @define.class
(module name: (_) @name) @define.module
(method name: (_) @name) @define.function
(singleton_method object: (_) @static name: (_) @name) @define.function
(singleton_class body: (_ (method name: (_) @name) @define.function)) @static
${macro("class_methods", "block: (_ body: (_ (method name: (_) @name) @define.function))")} @static
(module name: (_) @static body: (_ (method name: (_) @name) @define.function) (#eq? @static "ClassMethods"))
(alias name: (_) @name) @define.function
${macro("alias_method|define_method", "arguments: (_ . (simple_symbol) @name)")} @define.function
${macro("scope", "arguments: (_ . (simple_symbol) @name . (lambda) @body @static)")} @define.function
${macro("include|prepend|extend", "arguments: (_ [(constant) (scope_resolution)] @base)")}
${macro("it|specify|scenario|test|should", "arguments: (_ . (string) @name) block: (_) @body")} @define.test
(call method: (identifier) @macro arguments: (_ . [(string) (constant) (scope_resolution)] @name) block: (_) @body
  (#any-of? @macro "describe" "context" "feature" "shared_examples")) @define.suite

[(program) (block) (do_block) (lambda)] @scope
(assignment left: (constant) @name right: (_) @value @body) @define.field
${macro("let|let!|subject", "arguments: (_ . (simple_symbol) @name) block: (_ body: (_ (_) @value .)) @body")}
  @define.field
${macro("attr_(reader|writer|accessor)|delegate", "arguments: (_ (simple_symbol) @field)")}
${macro("belongs_to|has_one|has_many|has_and_belongs_to_many", "arguments: (_ . (simple_symbol) @field)")}
(assignment left: (instance_variable) @field right: (_) @value)
(operator_assignment left: (instance_variable) @field right: (_) @value)
(assignment left: (identifier) @local right: (_) @value)
(operator_assignment left: (identifier) @local operator: "||=" right: (_) @value)
[(left_assignment_list) (destructured_parameter) (exception_variable)] @local
(method_parameters (identifier) @local)
(block_parameters (identifier) @local)
(lambda_parameters (identifier) @local)
(for pattern: (_) @local)
(optional_parameter name: (_) @local)
(keyword_parameter name: (_) @local)
(splat_parameter name: (_) @local)
(hash_splat_parameter name: (_) @local)
(block_parameter name: (_) @local)

[(call) (super)] @call
(call receiver: (identifier) @call)
(assignment right: (identifier) @call)
(operator_assignment right: (identifier) @call)
(pair value: (identifier) @call)
(method body: (identifier) @call)
${OPERAND_HOLDERS.map((holder) => `(${holder} (identifier) @call)`).join("\n")}
(block_argument (simple_symbol) @call)
${macro(CALLBACK_MACROS, "arguments: (_ (simple_symbol) @callback)")}
(pair key: (hash_key_symbol) @option value: (simple_symbol) @callback (#any-of? @option "if" "unless" "with"))
[(constant) (scope_resolution) (instance_variable)] @use
`;

/** Class methods that make an instance and call one of its methods: at once, or from a queue. */
const RUNNERS = /^perform_(later|now|async|in|at|inline)$/;

const identifier: Rule = (node, reader) => {
  if (reader.isLocal(node)) return reader.lookUp(node);
  if (node.text === "described_class") return describedClass(node, reader);
  return node.text === "new" ? [THIS, CALL] : [node.text, CALL];
};

const methodCall: Rule = (node, reader) => {
  const [receiver, method] = [field(node, "receiver"), field(node, "method")];
  if (method?.type === "super") return reader.read(method);
  const text = method?.text ?? "call";
  if (!receiver) return [text === "new" ? THIS : text, CALL];
  const object = reader.read(receiver);
  if (text === "new") return [...object, CALL];
  if (RUNNERS.test(text)) return [...object, INSTANCE, "perform", CALL];
  // A mailer's methods are called on its class.
  if (/Mailer$/.test(String(object.at(-1)))) return [...object, INSTANCE, text, CALL];
  const isAssigned = node.nextSibling?.type === "=";
  return [...object, isAssigned ? `${text}=` : text, CALL];
};

/** `:save` names a method of `self`, and `&:save` one of each element. */
const symbol: Rule = (node, reader) => {
  const method = node.text.slice(1);
  if (node.parent?.type !== "block_argument") return [THIS, INSTANCE, method];
  return [...reader.read(field(node.parent.parent?.parent, "receiver")), EACH, method, CALL];
};

const scoped: Rule = (node, reader) => {
  const scope = field(node, "scope");
  return [...(scope ? reader.read(scope) : [ROOT]), field(node, "name")?.text ?? UNKNOWN];
};

const superCall: Rule = (node) => {
  const method = around(node, /^(singleton_)?method$/);
  return method?.type === "method" ? [SUPER, field(method, "name")?.text ?? UNKNOWN, CALL] : [UNKNOWN];
};

function describedClass(node: Node, reader: ExpressionReader): Chain {
  for (let call = around(node, /^call$/); call; call = around(call, /^call$/)) {
    const [subject] = field(call, "method")?.text === "describe" ? namedChildrenOf(field(call, "arguments")) : [];
    if (subject && !isString(subject)) return reader.read(subject);
  }
  return [UNKNOWN];
}

function boundTo(local: Node, reader: ExpressionReader): Chain | undefined {
  const list = local.parent;
  if (list?.type === "argument_list") return association(local, list);
  const call = list?.type === "block_parameters" && !local.previousNamedSibling ? list.parent?.parent : undefined;
  const method = field(call, "method")?.text ?? "";
  const receiver = call ? reader.read(field(call, "receiver")) : undefined;
  if (method === "tap" || method === "then") return receiver;
  const isLoop = /^(each|find_each|(flat_|filter_)?map|select|reject|find|(any|all|none)\?|\w+_by|each_with_\w+)$/.test(
    method,
  );
  return receiver && isLoop ? [...receiver, EACH] : undefined;
}

/** What the method that a macro defines gives. A class stands for a collection of its records. */
function association(symbol: Node, list: Node): Chain | undefined {
  const kind = field(list.parent, "method")?.text ?? "";
  const given = symbol.text.slice(1);
  if (kind.startsWith("attr_")) return [THIS, `@${given}`];
  if (kind === "delegate") return undefined;
  const isMany = kind.endsWith("many");
  const singular = isMany ? singularise(given) : given;
  const written = /\bclass_name(?::| =>) *["':]+([\w:]+)/.exec(list.text)?.[1];
  const type = written?.split("::") ?? [singular.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase())];
  return isMany ? type : [...type, INSTANCE];
}

function refine(definition: Definition, node: Node): void {
  const { kind, name: written, signature } = definition;
  if ((kind === "class" || kind === "module") && written.includes("::")) {
    const parts = written.split("::").filter(Boolean);
    Object.assign(definition, { name: parts.pop(), within: parts });
  }
  if (signature?.startsWith("scope ")) definition.value = [THIS];
  if (!field(node, "body")) definition.signature = signature?.replace(/;? end$/, "");
}

function imports(node: Node): Import[] {
  const path = namedChildrenOf(field(node, "arguments")).at(-1);
  if (!isString(path) || path.text.includes("#{")) return [];
  const prefix = field(node, "method")?.text === "require_relative" ? "./" : "";
  return [{ specifier: prefix + unquote(path.text), members: [], line: lineOf(node) }];
}

function modules(files: FileFacts[]): ModuleSystem {
  const paths = new Set(files.map(({ path }) => path));
  const endingIn = bySuffix([...paths]);
  return {
    keyOf: ({ path }) => path,
    nameOf: ({ path }) => path.replace(/^(.*\/)?lib\/|\.rb$/g, ""),
    find(specifier, from) {
      const file = specifier.replace(/(\.rb)?$/, ".rb");
      if (file.startsWith(".")) return [joinPath(folderOf(from.path), file)].find((path) => paths.has(path));
      const isOnLoadPath = (path: string): boolean =>
        /(^|(^|\/)(lib|test|spec|app\/\w+)\/)$/.test(path.slice(0, -file.length));
      return nearestTo(from.path, endingIn(file).filter(isOnLoadPath), (path) => path)[0];
    },
    visible: () => [ALL_FILES],
    root: ALL_FILES,
  };
}

export const ruby: Language = {
  name: "ruby",
  family: "ruby",
  extensions: [".rb", ".rake", ".ru", ".gemspec", ".jbuilder"],
  fileNames: ["Rakefile"],
  query,
  expressions: {
    identifier,
    constant: name,
    scope_resolution: scoped,
    self: constant(THIS),
    super: superCall,
    call: methodCall,
    simple_symbol: symbol,
    instance_variable: ({ text }) => [THIS, text],
    assignment: inner("right"),
    operator_assignment: inner("right"),
    parenthesized_statements: inner(-1),
    string: constant("String", INSTANCE),
    array: constant("Array", INSTANCE),
    hash: constant("Hash", INSTANCE),
  },
  constructorName: "initialize",
  implicitThis: true,
  mixins: true,
  autoloads: true,
  transparent:
    `where not order reorder includes joins left_joins preload eager_load references limit all unscoped distinct
    merge select reject to_a page per lock reload dup clone freeze tap presence with set`.split(/\s+/),
  yielding: `find find_by find_by! first first! last take sole create create! build find_or_create_by find_or_create_by!
    find_or_initialize_by instance`.split(/\s+/),
  imports,
  nameOf: ({ type, text }) => (type === "simple_symbol" ? text.slice(1) : undefined),
  refine,
  boundTo,
  returned: (body) =>
    body.type === "body_statement"
      ? namedChildrenOf(body).findLast(({ type }) => !/^(rescue|ensure)$/.test(type))
      : body,
  isOpen: ({ kind }) => kind === "class" || kind === "module",
  testRole: ({ kind, name }, inTestFile) =>
    inTestFile && kind === "method" && name.startsWith("test_") ? "case" : undefined,
  modules,
};
