import { append, lazy } from "../collections.js";
import { stemOf } from "./terms.js";
import { fold, wordsOf } from "./words.js";

/**
 * Words that people who talk about any software use for one another, a group to a line. A phrase is
 * written as one word. A project's own vocabulary belongs in the `synonyms` of its `retriever.yaml`.
 */
const GROUPS = `
  add create insert register new
  delete remove purge erase drop destroy wipe cleanup prune
  update edit modify change alter
  get fetch read retrieve load query
  save store persist write
  list enumerate
  search find lookup
  autocomplete typeahead suggestion
  send emit publish dispatch deliver push post
  receive accept ingest consume
  start begin launch boot startup bootstrap init initialize
  stop halt terminate shutdown kill
  enable activate turnon switchon
  disable deactivate turnoff switchoff mute silence suppress
  cancel abort
  retry resend reattempt
  rotate regenerate reissue renew refresh
  check validate verify guard
  allow permit grant
  deny reject refuse forbid block
  skip bypass circumvent ignore
  show display render
  hide mask redact
  parse decode deserialize unmarshal
  serialize encode marshal
  convert transform map translate
  merge combine join
  split partition shard
  copy clone duplicate
  sort order rank
  limit cap bound maximum max
  minimum min
  throttle ratelimit quota
  assign attach bind link associate
  detach unlink unbind
  expose leak reveal disclose
  sanitize escape
  overwrite clobber replace
  undo revert rollback restore
  upgrade bump
  login signin logon authenticate auth authn
  logout signout logoff
  signup registration
  authorize permission privilege auth authz rbac acl
  anonymous unauthenticated
  admin administrator superuser
  user account principal
  identity principal
  secret token credential password apikey
  plaintext cleartext unencrypted
  encrypt cipher
  hash digest checksum
  tls ssl https certificate cert
  sso oauth oidc
  vulnerability exploit attack cve
  config configuration setting property option
  env environment
  param parameter argument arg
  default fallback
  flag toggle switch
  db database sql
  table relation
  column field attribute
  row record entry
  repo repository
  transaction txn atomic
  directory dir folder
  disk filesystem storage volume
  memory heap ram oom
  cache memoize
  chunk part segment
  batch bulk
  paginate paging pagination
  url uri link address
  endpoint route
  request req
  response reply
  payload body
  message msg
  email mail smtp
  notify notification
  webhook callback
  frontend ui spa gui
  backend server
  page screen view
  dialog modal popup
  dropdown select
  toolbar navbar menu
  image picture icon
  color colour
  locale language translation i18n localization
  doc documentation manual guide
  job task worker background
  cron schedule periodic timer
  queue backlog
  async asynchronous nonblocking
  concurrent parallel simultaneous race
  lock mutex
  hang stuck freeze deadlock stall
  replica instance node
  error exception failure fault
  crash panic
  bug defect
  conflict collision clash collide
  missing absent lack omit
  wrong incorrect invalid
  broken dead
  unused dead orphan
  stale outdated obsolete
  empty blank
  slow latency performance
  timeout deadline
  expire ttl retention
  unbounded unlimited infinite endless
  loop cycle circular recursive
  depth hop level
  large big huge
  log logger
  audit history trail
  metric telemetry monitoring
  health liveness readiness
  stat statistic count total
  id identifier uuid
  version revision
  dependency dep library lib
  spec specification contract schema
  info information metadata
  temp temporary tmp
  util utility helper
  impl implementation
  app application
  regex regexp pattern
  tenant organization org
  kubernetes k8s
  postgres postgresql
`;

/** Equal for a phrase and the word that it makes when joined: "sign in" and `signin`. */
export function phraseTerm(phrase: string): string {
  return stemOf(fold(wordsOf(phrase).join("")).replace(/[_./-]/g, ""));
}

/** Each term, with the terms that share a group with it. */
export function synonymTable(groups: readonly (readonly string[])[]): Map<string, string[]> {
  const table = new Map<string, string[]>();
  for (const terms of groups.map((group) => group.map(phraseTerm))) {
    for (const term of terms) for (const other of terms) if (other !== term) append(table, term, other);
  }
  return table;
}

export const commonSynonyms: () => Map<string, string[]> = lazy(() =>
  synonymTable(
    GROUPS.trim()
      .split("\n")
      .map((line) => line.trim().split(" ")),
  ),
);

/** Forms of one word that the stemmer keeps apart. */
const IRREGULAR = `
  begin began begun, bind bound, break broke broken, bring brought, build built, catch caught, choose chose chosen,
  draw drew drawn, find found, freeze froze frozen, give gave given, grow grew grown, hang hung, hide hid hidden,
  hold held, keep kept, lose lost, make made, override overrode overridden, overwrite overwrote overwritten,
  rebuild rebuilt, resend resent, rewrite rewrote rewritten, run ran, send sent, show shown, spend spent,
  steal stole stolen, take took taken, throw threw thrown, write wrote written,
  bear born birth, die died death, sing sang sung, teach taught, win won, lead led, sell sold, buy bought,
  child children, index indices, person people, vertex vertices, fail failure, analyse analyze analysis
`;

export const irregularForms: () => Map<string, string[]> = lazy(() =>
  synonymTable(IRREGULAR.split(",").map((forms) => forms.trim().split(" "))),
);
