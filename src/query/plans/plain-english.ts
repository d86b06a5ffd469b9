import { remembering } from "../../base/collections.js";
import { STOP_WORDS } from "../../base/text/stop-words.js";
import { stemOf } from "../../base/text/terms.js";
import { fold } from "../../base/text/words.js";

/** Words that make a request or are polite, and say nothing of what is wanted. */
const REQUEST_WORDS = new Set(
  `please pls plz thx cheers yo u lemme btw thanks thank hi hey hello ok okay show give gimme tell list find get got
  fetch see know need want like help wonder curious quick question exactly actually currently really basically anyone
  someone kindly codebase repo repository project`
    .split(/\s+/)
    .map(stemOf),
);

export function isFunctionWord(word: string): boolean {
  const folded = fold(word);
  return STOP_WORDS.has(folded) || REQUEST_WORDS.has(stemOf(folded));
}

/**
 * English that belongs to no subject: common verbs, adjectives, adverbs and abstract nouns. A set question may have
 * them and not be narrowed. The lexicon cannot stand in for this list, since code is full of "base", "resolve" and
 * "report".
 */
const WORDS = `
  abandon able above absorb accept accident across act actual add adjust admit adopt advice advise affect afterwards
  against ago agree ahead alike alive allow almost alone along already although always amount ancient angry annoy
  another answer anybody anyhow anymore anyone anything anyway anywhere apart apparent appear apply approach area argue
  around arrange arrive ask assume attempt attend avail avoid await awake aware away awful awkward back background bad
  bail bang bare base basic bear beat became become began begin behave behind believe belong below bend benefit beside
  best bet better beyond big bit bite black blame blew blind blow blue bold bore borrow boss bother bottom bought bounce
  box break brief bright bring broad broke broken brought brown build built bump bunch burn burst bury busy button buy
  call calm came care carry case catch caught cause caveat certain chance change cheap cheat chew chiefly choice choke
  choose chop chose chosen claim clean clear clever click climb clog close codebase cold collapse colleague come common
  complain complete concept concern confuse consequence consider constant contain continue convenient cool correct count
  couple course cover crack crawl crazy creep cross crush curious curl current customer cut daily damage danger
  dangerous dark day deal decide deep definite depend describe despite detail dev die differ difficult dig direct dirty
  disappear discover dive done double doubt downside drag drain draw drawn dream dress drift drive drop drown dry due
  dumb dump earlier early easier easily easy eat effect effort eight eleven embarrass empty end enjoy enormous enough
  ensure enter entire escape especial essential even evening eventual ever every everybody everyday everyone everything
  everywhere exact example exceed except excite excuse exist expect expensive explain extra face fact fail fair fall
  fallen false familiar fancy far fast faster fat favorite favourite fear feed feel fell felt few fewer fight figure
  fill final fine finish fire firm first fit five fix flat flip flood flow fly fold folk follow force forever forget
  forgive forgot forgotten form forth forward found four free frequent fresh front full fully fun funny gain gather gave
  general gentle get gist give given glad go goes going gone gonna good got gotcha gotta gotten grab gradual gray great
  green grew grey gross grow grown grumble guess guy half hammer hand handle handy happen happily happy hard hardcode
  harm harmless hate heal hear heard heavy held hello help hence hey hi hidden hide hierarchy high hint hit hold honest
  hook hop hope horrible hot hour however huge hundred hurry hurt idea idle ignore imagine immediate important
  impossible include incoming indeed innocent inside insist inspect instant instead intend interest invent involve issue
  item jam jump keep kept kick kind knew knock know known lack land large last late lately later laugh lay lazy lead
  lean leap learn least leave led left lend less lesson let lie lift light like likely linger little live localhost
  logic long longer look loose lose lost lot loud love low luck mad made magic main maintain make manage manner many
  massive matter maybe mean meant meanwhile mechanism meet melt mention mere mess middle mild mind mine minute misbehave
  miss mistake mix moment month monthly morning move multiple naive name narrow nasty near neat necessary need nervous
  never new newbie newcomer next nice night nine nobody noise noisy none normal nothing notice now nowhere nudge number
  obvious occur odd offer often oh ok okay old one ongoing open opinion orange organise organize original otherwise
  outgoing outside overall overnight pain painful part particular pass past patient peek pending people per perhaps
  person pick piece pile pin pinpoint pitfall place plain play please plenty pls plug plumbing plus point poke polite
  poor pop possible pour precise prefer present press pretend pretty prevent previous probable probably problem prod
  produce promise proper proud prove provide pull punish purple purpose put puzzle quarter question quick quiet quirk
  quite raise ran random rare rather reach ready real realise realize reason recall recent reckon recognise red refer
  regard regular relate rely remain remember remind repeat report rescue resist rest result return rich rid ride right
  ring rip rise roll rough round rub ruin rumour run rush sad safe said same saw say scare scatter scream second see
  seek seem seen sell sense sent separate serious serve set seven several shake shape share sharp shift shoot short
  shortcoming shout shove show shown shrink shut sick side silent silly similar simple simply since single sink sit
  situation six sleep slide slight slip slow small smaller smart smash smooth snag snap sneak soft software solid solve
  somebody somehow someone something sometime somewhat somewhere soon sorry sort sound spare speak special specific
  speed spend spent spill spin spit spoil spot spread squeeze stand stare start stay steady steal step stick still stir
  stood stop straight strange stray stretch strict strike strong struggle stuck stuff stumble stupid succeed sudden
  suffer suggest summary support suppose sure surface surprise survive suspect swallow swap sweep swing take taken talk
  teach team teammate tear tell ten tend terrible thank therefore thick thin thing think third though thought thousand
  three threw throughout throw thrown tidy tie tight till time tiny tip tire today together told tomorrow took top topic
  total touch tough toward track trap travel treat trick tricky tried trip trouble true trust try tune turn tweak twelve
  twenty twice twist two typical typically ugly unable underlying understand unexpected unless unlike unsure unusual
  upcoming upset upside urgent use useful usual vague vanish various vary visit wait wake walk wander wanna want warm
  waste watch way weak wear week weekend weigh weird welcome well went wet whatever whenever whereabouts wherever white
  whoever whole wide wild win wire wise wish wonder word work worry worse worst worth wreck wrinkle write written wrong
  wrote yeah year yellow yes yesterday young zero
`;

/** Stemming the whole list would slow every start, and a stem begins as its word does. */
const stemsStarting = remembering((letters) => WORDS.match(new RegExp(`\\b${letters}\\w*`, "g"))?.map(stemOf) ?? []);

export function isPlainEnglish(term: string): boolean {
  return /^[a-z]{2}/.test(term) && stemsStarting(term.slice(0, 2)).includes(term);
}
