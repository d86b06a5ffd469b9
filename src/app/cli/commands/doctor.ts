import { type CommonFlags, defineCommand, type Register, show } from "../command.js";
import { progress } from "../terminal.js";

export const registerDoctor: Register = (program) => {
  defineCommand(program, "doctor", "check the installation, the substrate and the Claude set-up", [
    "doctor",
    "doctor --problems --repo shop",
  ])
    .option("--problems", "list every damaged file and unresolved reference, with its line")
    .action(async (flags: CommonFlags & { problems?: boolean }) => {
      const { examine } = await import("../../doctor/examine.js");
      const { healthLines } = await import("../render/health.js");
      const indexing = progress("Indexing");
      const health = await examine({ ...flags, onProgress: indexing.update }).finally(indexing.end);
      show(flags, health, () => healthLines(health, flags.problems === true));
      if (health.issues.some(({ severity }) => severity === "error")) process.exitCode = 1;
    });
};
