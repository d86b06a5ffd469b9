export type Child = Node | string | false | undefined;

/** Strings become text nodes. The page is built with this alone, so no data is ever parsed as markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) if (child) element.append(child);
  return element;
}

export function svg(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function button(attributes: Record<string, string>, onPress: () => void, ...children: Child[]): HTMLElement {
  const element = el("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onPress);
  return element;
}

export function list(className: string, items: Child[][], tag: "ul" | "ol" = "ul"): HTMLElement {
  return el(tag, { class: className }, ...items.map((children) => el("li", {}, ...children)));
}

export function tags(names: (string | false | undefined)[]): Child {
  const shown = names.flatMap((name) => (name ? el("span", { class: "tag" }, name) : []));
  return shown.length > 0 && el("div", { class: "tags" }, ...shown);
}

/** A section that says how much it holds; nothing when it is empty. */
export function folded(name: string, className: string, items: Child[][], isOpen: boolean = false): Child {
  const summary = el("summary", {}, `${name} `, el("span", { class: "muted" }, String(items.length)));
  return items.length > 0 && el("details", isOpen ? { open: "" } : {}, summary, list(className, items));
}

const INLINE_MARKS = /(`[^`\n]{1,200}`|\*\*[^\s*`][^*`\n]{0,200}\*\*)/;

/** Shows Markdown's code and bold as such. Everything else stays as it was written. */
export function prose(text: string): Child[] {
  return text.split(INLINE_MARKS).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith("`") ? el("code", {}, part.slice(1, -1)) : el("strong", {}, part.slice(2, -2));
  });
}

/** Where an arrow, Home or End leads in a ring of `length` items. `current` is -1 before any is chosen. */
export function moveByKey(key: string, current: number, length: number): number | undefined {
  const [next, previous] = [(current + 1) % length, (Math.max(current, 0) + length - 1) % length];
  return { ArrowRight: next, ArrowDown: next, ArrowLeft: previous, ArrowUp: previous, Home: 0, End: length - 1 }[key];
}
