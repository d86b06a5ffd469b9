// Which project a server is for, when no --workspace says. A client may start it in a subfolder, or anywhere at all.
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type McpServer,
  type Root,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { at } from "../../base/collections.js";
import { PACKAGE_ROOT } from "../../base/package.js";
import { isFolder, isInside } from "../../sources/substrate/folder.js";
import { findWorkspace } from "../../sources/substrate/workspace.js";

const ROOTS_TIMEOUT_MS = 3000;

/**
 * Tries the working folder if it is within a project that the client names, then those projects, then the working
 * folder anyway. The first with an ontology wins, or else the first of all. Undefined when the client names none.
 */
export function findProject(roots: readonly string[], cwd: string = process.cwd()): string | undefined {
  const named = [...roots, process.env.CLAUDE_PROJECT_DIR ?? ""].filter(isFolder).map((folder) => resolve(folder));
  if (!named.length) return undefined;
  const within = named.filter((folder) => isInside(folder, cwd));
  // A plugin may be started in its own folder, which holds the example ontology.
  const places = [...(within.length ? [cwd] : []), ...named, ...(isInside(PACKAGE_ROOT, cwd) ? [] : [cwd])];
  const withOntology = places
    .map((place) => findWorkspace(place))
    .find((folder) => folder && isFolder(join(folder, "lineage")));
  return withOntology ?? findWorkspace(at(places, 0)) ?? within[0] ?? named[0];
}

/** The folders that the client says it has open. */
export class ClientRoots {
  folders: string[] = [];
  private asking: Promise<void> | undefined;

  async learn(server: McpServer, { mcpReq }: ServerContext, era: string): Promise<InputRequiredResult | undefined> {
    const capabilities: ClientCapabilities | undefined =
      Object(mcpReq.envelope)[CLIENT_CAPABILITIES_META_KEY] ?? server.server.getClientCapabilities();
    if (!capabilities?.roots) return undefined;
    if (era === "legacy") {
      this.asking ??= this.ask(server);
      await this.asking;
      return undefined;
    }
    // In the later protocol a server cannot send a request, nor hear of a change. It asks in its reply to each call.
    if (!mcpReq.inputResponses) return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
    const response = inputResponse(mcpReq.inputResponses, "roots");
    this.folders = response.kind === "roots" ? foldersOf(response.roots) : [];
    return undefined;
  }

  private async ask({ server }: McpServer): Promise<void> {
    server.setNotificationHandler("notifications/roots/list_changed", () => {
      this.asking = undefined;
    });
    // A client that offers roots and then gives none is served as one that has none.
    const { roots } = await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS }).catch(() => ({ roots: [] }));
    this.folders = foldersOf(roots);
  }
}

function foldersOf(roots: readonly Root[]): string[] {
  return roots.flatMap(({ uri }) => {
    try {
      return fileURLToPath(uri);
    } catch {
      return [];
    }
  });
}
