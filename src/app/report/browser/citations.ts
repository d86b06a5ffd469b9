// Citations that can be opened and copied, each by its path from the repository's root.
import type { Hit } from "../../../query/tools/results.js";
import { type ReportFile, splitCite } from "../data.js";
import { button, el } from "./dom.js";

export interface Citations {
  /** A result's `file:line`. With `isSource`, it is from the source root. */
  cite(cite: string, isSource?: boolean): HTMLElement;
  location(location: NonNullable<Hit["location"]>): HTMLElement;
  /** The citations, without those that name a place twice. */
  distinct(...citations: (HTMLElement | false | undefined)[]): HTMLElement[];
  /** The control that chooses where files open. Nothing when none can. */
  chooser: HTMLElement | undefined;
}

const OPENERS = { "": "the browser", vscode: "VS Code", cursor: "Cursor" };
const STORED_AS = "graph-retriever-opener";
const NOTICE_MS = 1500;

export function createCitations(files: ReportFile[]): Citations {
  const known = new Map(files.map((file) => [`${file.isSource}:${file.file}`, file]));
  const options = Object.entries(OPENERS).map(([value, name]) => el("option", { value }, name));
  const select = el("select", { class: "control" }, ...options);
  remember(select);

  function aim(link: HTMLElement): void {
    const { href = "", line = "1" } = link.dataset;
    const url = new URL(href, document.baseURI);
    const inEditor = select.value && url.protocol === "file:";
    link.setAttribute("href", inEditor ? `${select.value}://file${url.pathname}:${line}` : href);
    link.setAttribute("target", inEditor ? "_self" : "_blank");
  }
  select.addEventListener("change", () => document.querySelectorAll<HTMLElement>("a[data-href]").forEach(aim));

  function place(file: string, line: number | undefined, isSource: boolean, page?: number): HTMLElement {
    const sha = /^git:([0-9a-f]+)$/.exec(file)?.[1];
    if (sha) return copyable(`git show ${sha}`);
    const { path = file, href } = known.get(`${isSource}:${file}`) ?? {};
    const text = page ? `${path}#page=${page}` : line ? `${path}:${line}` : path;
    if (!href) return copyable(text);
    const link = el("a", { "data-href": page ? `${href}#page=${page}` : href, "data-line": `${line ?? 1}` }, text);
    aim(link);
    return copyable(text, link);
  }

  return {
    cite(cite: string, isSource: boolean = false): HTMLElement {
      const { file, line } = splitCite(cite);
      return place(file, line, isSource);
    },
    location: ({ path, line, page }) => place(path, line, true, page),
    distinct: (...citations) => [
      ...new Map(citations.flatMap((one) => (one ? [[one.textContent, one] as const] : []))).values(),
    ],
    chooser: files.some(({ href }) => href) ? el("label", { class: "muted" }, "Open files in ", select) : undefined,
  };
}

function remember(select: HTMLSelectElement): void {
  try {
    const stored = localStorage.getItem(STORED_AS) ?? "";
    if (Object.hasOwn(OPENERS, stored)) select.value = stored;
    select.addEventListener("change", () => localStorage.setItem(STORED_AS, select.value));
  } catch {
    // A browser may refuse storage to a file. The choice then lasts as long as the page.
  }
}

/** A path or a command, with a button that copies it. */
export function copyable(text: string, shown: HTMLElement = el("span", {}, text)): HTMLElement {
  const state = el("span", { "aria-live": "polite" }, "Copy");
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      state.textContent = "Copied";
    } catch {
      // With no clipboard, as over plain HTTP, the text is left for the reader to copy.
      getSelection()?.selectAllChildren(shown);
      state.textContent = "Selected";
    }
    setTimeout(() => state.replaceChildren("Copy"), NOTICE_MS);
  }
  return el("div", { class: "cite" }, shown, button({ class: "copy", "aria-label": `Copy ${text}` }, copy, state));
}
