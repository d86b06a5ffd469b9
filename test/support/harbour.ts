import { extracted } from "../sources/code/support.js";

const filler = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

export const HARBOUR = {
  "harbour/berths.py": [
    "import math",
    "",
    "DEPTH = 12",
    "",
    "",
    "class Berth:",
    "    def __init__(self, length):",
    "        self.length = length",
    "",
    "    def fits(self, ship):",
    '        """Whether the `ship` can moor here."""',
    "        return ship.length <= self.length",
    "",
    "",
    "def mooring_fee(ship, nights):",
    "    return math.ceil(ship.length * nights)",
    "",
  ].join("\n"),
  "harbour/tugs.py": [
    "from harbour.berths import mooring_fee",
    "",
    "",
    "class Tug:",
    "    def fits(self, ship):",
    "        return mooring_fee(ship, 1) > 0",
    "",
  ].join("\n"),
  "harbour/tides.py": [
    filler(120, (i) => `def tide_${i}(hour):\n    return hour * ${i} + 1000000 * len("high water")\n`),
    "def almanac(day):",
    filler(400, (i) => `    day = day + ${i}${i === 300 ? "  # the equinox brings a spring flood" : ""}`),
    "",
  ].join("\n"),
  "harbour/settings.py": 'SECRET_KEY = "k9f3-zq81-mm27-x0pw"\nDEBUG = False\n',
  "tests/test_berths.py":
    "from harbour.berths import mooring_fee\n\n\ndef test_fee():\n    assert mooring_fee(None, 0)\n",
};

/** A small Python project, extracted into itself. */
export const harbour = async (more = {}) => (await extracted({ ...HARBOUR, ...more })).root;
