// A small ontology of a plant nursery, with one of each thing that a kind of question needs.
import { openRetriever } from "../../../../src/index.js";
import { jsonl, workspaceWith } from "../../../support/files.js";

const code = (id, kind, path, metadata = {}) => ({ id, kind, descriptor: id, path, metadata });
const reader = (id, key, file) => ({
  ...code(id, "config-key-consumer", `src/${file}.java:9`, { key }),
  descriptor: key,
});
const finding = (id, title, text, severity, category) => ({
  id,
  label: "RefactoringScope",
  title,
  text,
  metadata: { severity, category },
});
const note = (id, title, text) => ({ id, label: "Doc", title, text });

const ENDPOINTS = [
  ["listSeeds", "SeedController", "GET", "/api/seeds"],
  ["addSeed", "SeedController", "POST", "/api/seeds"],
  ["dropSeed", "SeedController", "DELETE", "/api/seeds/{seed_id}"],
  ["listTrays", "SeedTrayController", "GET", "/api/trays"],
  ["emptyTray", "SeedTrayController", "DELETE", "/api/trays/{tray_id}/soil"],
  ["readValve", "ValveController", "GET", "/api/valves/{valve_id}/status"],
];

const NODES = [
  ...["SeedController", "SeedTrayController", "ValveController", "MistScheduler"].map((name) =>
    code(name, "controller", `src/${name}.java`),
  ),
  ...ENDPOINTS.map(([name, holder]) => code(name, "controller-method", `src/${holder}.java:20`)),
  reader("mist-1", "mist.interval", "MistScheduler"),
  reader("mist-2", "mist.interval", "ValveController"),
  reader("mist-3", "mist.nozzle.size", "MistScheduler"),
  reader("heat-1", "heat.limit", "Boiler"),
  finding(
    "R-1",
    "Two gardeners can reserve one tray",
    "The reservation is read, then written, with no lock.",
    "HIGH",
    "race-condition",
  ),
  finding(
    "R-2",
    "Valves stay open after a power cut",
    "MistScheduler does not close the valves when it restarts.",
    "HIGH",
    "missing-recovery",
  ),
  finding(
    "R-3",
    "Seed labels are truncated",
    "Names longer than the sticker lose their cultivar.",
    "LOW",
    "broken-output",
  ),
  finding(
    "R-4",
    "The solenoid itself is at fault",
    "This corrects R-2: the hardware latches.",
    "MEDIUM",
    "race-condition",
  ),
  finding("R-5", "Compost bins overflow", "Nothing measures how full a bin is.", "LOW", "missing-limit"),
  finding("R-6", "Compost bins overflow", "Nothing measures how full a bin is.", "LOW", "missing-limit"),
  {
    id: "F-1",
    label: "Feature",
    title: "Misting",
    text: "Seedlings are kept damp on a timer.",
    metadata: { area: "A-07" },
  },
  note("rose", "Amber Dawn", "Amber Dawn is a climbing rose that was bred by Fernhill Nursery in 1961."),
  note("rose-2", "Amber Dawn Improved", "A shrub of unknown origin."),
  note("fernhill", "Fernhill Nursery", "A grower in the north, established in 1902."),
  note("tulip", "Night Ember", "Night Ember is a tulip that was bred by Marsh Bulbs."),
  note("marsh", "Marsh Bulbs", "A grower by the sea, established in 1950."),
  note("fig", "Dwarf fig", "The dwarf fig winters in the glasshouse called Old Vinery."),
  note("boiler", "Heating", "A wood boiler is the fuel source of the Old Vinery."),
  note("fuel", "Mower care", "The mower takes fuel."),
  note("zh", "温室", "温室的温度由锅炉控制。"),
  note("ru", "Полив", "Рассаду поливают капельными лентами."),
];
const EDGES = [
  ...ENDPOINTS.map(([dst, src, http_method, path]) => ({ src, dst, type: "exposes", metadata: { http_method, path } })),
  { src: "ValveController", dst: "MistScheduler", type: "calls" },
  { src: "MistScheduler", dst: "F-1", type: "part_of_feature" },
  { src: "ValveController", dst: "F-1", type: "part_of_feature" },
  { src: "MistScheduler", dst: "R-2", type: "has_refactor_scope" },
];

export const openGarden = (files = {}) =>
  openRetriever({ workspace: workspaceWith({ "nodes.jsonl": jsonl(NODES), "edges.jsonl": jsonl(EDGES), ...files }) });
