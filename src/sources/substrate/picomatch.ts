// Apart from its users, so that the published types need no package that users lack.
import { createRequire } from "node:module";
import type Picomatch from "picomatch";
import { lazy } from "../../base/collections.js";

export const picomatch: () => typeof Picomatch = lazy(() => createRequire(import.meta.url)("picomatch/posix"));
