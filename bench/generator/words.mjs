const split = (text) => text.trim().split(/\s+/);

/** Roughly by frequency. */
export const STOP_WORDS = split(`
  the a is of and to in that for on with no not it by as an at or but from this are when so be has which its only
  every any each if does into can than all there was they one without same have after before because would will`);

export const VERBS = split(`
  read return call check load create update delete list send render filter validate register resolve publish
  schedule export import merge sort parse encode refresh assign approve archive restore count fetch convert reject
  allow start open close record report require accept expose limit match handle process collect display select`);

export const NOUNS = split(`
  request user value field error response page service method query table path state test default key type row
  account session token role permission message event job queue cache index file client server route form button
  column schema transaction lock thread timeout retry batch stream header payload status version setting policy
  invoice customer payment product basket parcel address warehouse supplier discount coupon price currency tax
  receipt refund subscription plan contract ticket comment review rating profile avatar password login team member
  project task milestone calendar meeting reminder channel folder document template draft revision signature
  image video playlist track album device sensor reading threshold incident region zone cluster host volume backup
  snapshot replica quota budget forecast ledger balance transfer statement branch vehicle driver trip station
  booking room guest seat flight baggage course lesson student grade exam badge survey answer campaign audience
  banner keyword language locale theme layout widget chart metric sample window cursor offset shard partition
  certificate secret domain gateway proxy socket packet protocol adapter plugin module bundle release pipeline`);

export const MODIFIERS = split(`
  missing empty new silent current single public internal optional invalid stale slow unbounded duplicate shared
  remote local active pending expired nested partial explicit manual automatic concurrent hidden global primary
  never always already still twice directly silently later first last large small safe wrong unused temporary`);

export const SYLLABLES = split(`
  con ver ter pro re in de com per ex al an or en ar ti ca ma lo ra mi to na li so ve mo sta tri gen for sub pla
  dis man cor tor ser val lin mar nor pol ren sim tal ven gra spe cli`);

export const ENDINGS = ["", "", "", "s", "ed", "ing", "er", "tion", "ment", "able", "ly", "ive"];
