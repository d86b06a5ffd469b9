import { stripVTControlCharacters } from "node:util";

/** The escape character as logs, editors and browsers write it out. A copy from a web page often loses it. */
const WRITTEN_OUT = /(?:\\(?:u001b|x1b|033|e)|\^\[|#033|[␛�←])\[[\d;]{0,30}[mK]|\[\d{1,2}(?:;\d{1,3}){0,8}m(?!\])/gi;

export function withoutColourCodes(text: string): string {
  return stripVTControlCharacters(text).replace(WRITTEN_OUT, "");
}
