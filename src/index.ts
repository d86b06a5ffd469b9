export { InputError, OperationError } from "./base/errors.js";
