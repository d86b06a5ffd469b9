import type { Framework } from "../parse/framework.js";
import { environment } from "./environment.js";
import { express } from "./express.js";
import { fastapiAndFlask } from "./fastapi-flask.js";
import { spring } from "./spring.js";

export const FRAMEWORKS: Framework[] = [spring, express, fastapiAndFlask, ...environment];
