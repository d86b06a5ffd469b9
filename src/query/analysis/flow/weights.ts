// What decides a flow. docs/flows.md says how these were chosen, and how well they do.
export const WEIGHTS = {
  // How likely a link is to be real, by what it rests on.
  ambiguous: 0.8,
  created: 0.8,
  named: 0.6,
  hinted: 0.85,
  namesake: 0.65,
  message: 0.85,
  request: 0.85,
  /** The power of their number by which each of several targets is the less likely. */
  choice: 0.25,

  // What a step keeps of the likelihood before it, and the power by which a hub's steps keep less.
  step: 0.9,
  stepInFile: 0.97,
  fanOut: 0.3,

  // A word in a node's code or path, against 1 in its name; and what its search score and its file's rank add.
  body: 0.45,
  path: 0.7,
  words: 0.3,
  file: 0.7,

  // A start, against 1 for leading to all of the question's words.
  start: 0.9,
  entry: 0.2,
  mass: 0.15,
  /** The power of its likelihood by which a far node counts for the start. */
  reach: 0.6,

  // A second chain: how near it must come to the first in score or in files, what it must add, and what its steps are
  // worth.
  rival: 0.92,
  meet: 0.7,
  second: 0.06,
  continuation: 0.7,

  // A step: its worth with none of the question's words, and the powers of its callers and of its path's length.
  base: 0.15,
  declaration: 0.3,
  newWords: 2,
  fanIn: 0.3,
  cost: 0.8,
  leastGain: 0.07,
};
