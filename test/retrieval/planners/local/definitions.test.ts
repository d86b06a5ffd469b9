import { expect, test } from "vitest";
import { extractedWorkspace, open, titles } from "../../../support/checkouts.js";

const MILL = {
  "stones.py": `IS = 1

def grind(grain):
    return sift(sift(grain))

def sift(grain):
    return grain

class Hopper:
    flour = 0
    def check(self):
        pass

def hopper():
    pass
`,
  "wheel.py": "def turn():\n    pass\n",
  "sails.py": "def turn():\n    pass\n",
};

test("a name that is an ordinary word leads to its definition", async () => {
  const retriever = await open((await extractedWorkspace({ mill: MILL })).workspace);
  const expected = {
    "Where is sift defined?": ["HIGH", "sift"],
    "where's the definition of sift": ["HIGH", "sift"],
    "Where is check defined?": ["HIGH", "Hopper.check"],
    "Where is Hopper.flour declared?": ["HIGH", "Hopper.flour"],
    "Where is Hopper defined?": ["HIGH", "Hopper"],
    "find the hopper class": ["HIGH", "Hopper"],
    "show me the hopper function": ["HIGH", "hopper"],
    "Where is turn defined?": [expect.not.stringMatching("HIGH"), "turn", "turn"],
    "Where is sift?": ["MEDIUM", "sift"],
    "What does sift do?": ["MEDIUM", "sift"],
    Hopper: ["HIGH", "Hopper"],
    sift: ["MEDIUM", "sift"],
    "Where is winnow defined?": [expect.any(String)],
  };
  const answers = {};
  for (const question of Object.keys(expected)) {
    const { confidence, answer } = await retriever.retrieve(question, { feedback: false });
    answers[question] = [confidence, ...titles(answer)];
  }
  expect(answers).toEqual(expected);
});

test("a word that some node is called by is never said to be absent", async () => {
  const retriever = await open((await extractedWorkspace({ mill: MILL })).workspace);
  expect((await retriever.retrieve("flour?", { feedback: false })).answer[0].location.path).toBe("stones.py");
});
