// Preloaded into each measured Node process, to record its peak memory in kilobytes.
const { appendFileSync, existsSync, readFileSync } = require("node:fs");

process.on("exit", () => {
  // On Linux, maxRSS starts from the parent's size; VmHWM is the process's own.
  const status = existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "";
  appendFileSync(
    process.env.BENCH_PEAK_FILE,
    `${/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS}\n`,
  );
});
