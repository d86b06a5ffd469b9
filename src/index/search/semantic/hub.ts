// The only code of semantic search that uses the network.
import { InputError, messageOf, OperationError } from "../../../base/errors.js";
import { fetchThroughProxy } from "../../../base/proxy.js";
import { isObject } from "./files.js";
import { modelFiles } from "./model.js";

const DEFAULT_ENDPOINT = "https://huggingface.co";
const REFUSED = [401, 403, 404];

export interface HubFile {
  path: string;
  size: number;
  /** SHA-256 of a large file; git's SHA-1 of a small one. */
  checksum: string;
}

interface HubReply {
  status: number;
  body: AsyncIterable<Uint8Array> | null;
  text(): Promise<string>;
}

export function isHubName(name: string): boolean {
  return /^\w[\w.-]*\/\w[\w.-]*$/.test(name);
}

export function isHubFile(value: unknown): value is HubFile {
  if (!isObject(value)) return false;
  const { path, size, checksum } = value;
  const isChecksum = typeof checksum === "string" && /^[0-9a-f]{40}([0-9a-f]{24})?$/.test(checksum);
  return typeof path === "string" && typeof size === "number" && isChecksum;
}

/** The files of a model that are needed to run it. */
export async function listModel(name: string, signal?: AbortSignal): Promise<HubFile[]> {
  const reply = await request(`api/models/${name}/tree/main?recursive=true`, {}, signal);
  const text = await reply.text();
  if (REFUSED.includes(reply.status)) {
    throw new InputError(
      `${name} is neither a folder nor a model that ${endpoint().host} offers (HTTP ${reply.status}). ` +
        "Check the name. For a private model, download it yourself and name its folder.",
    );
  }
  if (reply.status !== 200) throw new Error(`HTTP ${reply.status}`);
  const files = parseListing(text);
  const needed = modelFiles(name, (path) => files.some((file) => file.path === path));
  return files.filter(({ path }) => needed.includes(path));
}

export function requestFile(name: string, path: string, from: number, signal?: AbortSignal): Promise<HubReply> {
  return request(`${name}/resolve/main/${path}`, from > 0 ? { range: `bytes=${from}-` } : {}, signal);
}

export function downloadFailure(name: string, error: unknown): OperationError {
  const reason = messageOf(error instanceof Error && error.cause ? error.cause : error) || messageOf(error);
  return new OperationError(
    `Could not download ${name} from ${endpoint().host} (${reason}). Run the command again to resume, ` +
      "set HF_ENDPOINT to a mirror, or name a folder that holds the model.",
    { cause: error },
  );
}

function endpoint(): URL {
  const text = process.env.HF_ENDPOINT || DEFAULT_ENDPOINT;
  const url = URL.canParse(text) ? new URL(text.replace(/\/*$/, "/")) : undefined;
  if (url?.protocol.startsWith("http") && !url.username && !url.password) return url;
  throw new InputError(`HF_ENDPOINT must be an http or https URL with no user name, such as ${DEFAULT_ENDPOINT}.`);
}

async function request(path: string, headers: Record<string, string>, signal?: AbortSignal): Promise<HubReply> {
  return fetchThroughProxy(endpoint().href + path, { headers, signal });
}

function parseListing(text: string): HubFile[] {
  if (!text.trimStart().startsWith("[")) throw new Error("its reply is not a list of files");
  const entries: unknown[] = JSON.parse(text);
  return entries
    .filter(isObject)
    .map(({ path, size, oid, lfs }): unknown => ({ path, size, checksum: isObject(lfs) ? lfs.oid : oid }))
    .filter(isHubFile);
}
