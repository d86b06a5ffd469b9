import { expect, test } from "vitest";
import { extractedWorkspace, open, titles } from "../../../support/checkouts.js";

const FARM = {
  "pyproject.toml": '[project]\nname = "farm"\ndependencies = ["almanac", "weathervane"]\n',
  "tanks.py": `import os

class WaterTank:
    def fill(self):
        self.seal()
    def seal(self):
        return os.environ["TANK_SEAL"]

class RainTank(WaterTank):
    def overflow(self):
        pass

class LeakError(OSError):
    pass

def watertank():
    pass

def fill_all():
    pass
`,
  "rounds.py": `from tanks import WaterTank, fill_all, watertank

def ring_bell():
    watertank()
    fill_all()

class FieldHand:
    def irrigate(self, tank: WaterTank):
        tank.fill()
        ring_bell()
    def rest(self):
        pass
`,
  "yard/gates.py": "class NorthGate:\n    pass\nclass SouthGate:\n    pass\nclass WestGateImpl:\n    pass\n",
  "a.py": "class FarmGates:\n    pass\n",
  "yard/latch.js": "// Plain JavaScript.\nexport const latch = () => {};\n",
};
const EXPECTED = {
  "which classes extend WaterTank": ["RainTank"],
  "subclasses of WaterTank": ["RainTank"],
  "implementations of WaterTank": ["RainTank"],
  "which classes extend RainTank": [],
  "which classes inherit from OSError": ["LeakError"],
  "what methods does WaterTank have": ["WaterTank.fill", "WaterTank.seal"],
  "who calls WaterTank": ["FieldHand.irrigate"],
  "which classes use WaterTank": ["FieldHand", "RainTank"],
  "what does FieldHand depend on": ["WaterTank", "WaterTank.fill", "ring_bell"],
  "which files import fill_all": ["rounds.py"],
  "list all the gates": ["NorthGate", "SouthGate", "WestGateImpl"],
  "which gates swing both ways": "not read as a set",
  "which files are in the yard folder": ["gates.py", "latch.js"],
  "which classes in the yard folder face north": ["NorthGate"],
  "list all JavaScript files": ["latch.js"],
  "who uses LeakError": [],
  "what does this project depend on": ["almanac", "weathervane"],
  "what environment variables are read?": ["TANK_SEAL"],
};

test("sets of extracted code follow inheritance, members and dependencies", async () => {
  const retriever = await open((await extractedWorkspace({ farm: FARM })).workspace);
  const sets = {};
  for (const question of Object.keys(EXPECTED)) {
    const { answer, set } = await retriever.retrieve(question);
    sets[question] = set ? titles(answer).sort() : "not read as a set";
  }
  expect(sets).toEqual(EXPECTED);
});
