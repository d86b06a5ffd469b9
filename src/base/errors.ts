/** The caller's input is wrong. The message names the cause and the remedy; the command exits 2. */
export class InputError extends Error {
  override readonly name: string = "InputError";
}

/** Sound input, but the work could not be done. The message names the cause and the remedy; the command exits 1. */
export class OperationError extends Error {
  override readonly name: string = "OperationError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's code if there is one, which unlike its message does not repeat the path. */
export function codeOrMessageOf(error: unknown): string {
  return codeOf(error) ?? messageOf(error);
}

/** The system error code, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}
