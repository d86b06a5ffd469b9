import { lazy } from "../collections.js";
import { stemOf } from "./terms.js";

/**
 * English that belongs to no subject: common verbs, adjectives, adverbs and abstract nouns. When a graph
 * lacks one of these, the asker has merely chosen another word. When it lacks any other, it may lack the subject.
 */
const WORDS = `
  able above accept accident across act actual add affect against ago agree ahead allow almost alone along already
  although always amount annoy another answer anybody anyhow anymore anyone anything anyway anywhere apart apparent appear
  apply approach area around arrive ask assume attempt avail avoid aware away awful back bad bail bare base basic became
  become began begin behave behind believe belong below beside best better beyond big bit blew blow bother bottom bought
  break bring broad broke broken brought build built bunch busy call came care carry case catch caught cause certain chance
  change cheap choice choose chose chosen claim clean clear close colleague come common complain complete concern confuse
  consider constant contain continue correct count couple course cover crazy curious current customer cut daily day deal
  decide deep definite depend describe despite detail die differ difficult direct disappear discover done double doubt
  draw drawn drive drop due dumb earlier early easier easily easy effect effort eight eleven empty end enough ensure enter
  entire especial essential even eventual ever every everybody everyone everything everywhere exact example except exist
  expect expensive explain extra face fact fail fair fall fallen false familiar far fast faster feed feel fell felt few
  fewer figure fill final fine finish fire first fit five fix flip folk follow force forever forget forgot forgotten form
  forth forward found four free frequent fresh front full fully fun funny gain gather gave general get give given glad go
  goes going gone good got gotten grab great grew grow grown guess guy half hand handle happen happy hard hear heard heavy
  held hello help hence hey hi hidden hide high hit hold honest hope hour however huge hundred hurt idea ignore imagine
  immediate important impossible include indeed inside instant instead intend interest involve issue item keep kept kick
  kind knew know known lack land large last late later lately lead learn least leave led left less let lie light like
  likely little live long longer look lose lost lot low made main maintain make manage manner many matter maybe mean meant
  meanwhile meet mention mere mess middle mind mine minute miss mistake mix moment month morning move multiple name nasty
  near neat necessary need never new next nice night nine nobody none normal nothing notice now nowhere number obvious
  occur odd offer often oh ok okay old one open original otherwise outside overall overnight pain part particular pass past
  people per perhaps person pick piece pile place plain play please pls plenty plus point poor pop possible prefer present
  pretty prevent previous probable probably problem produce proper prove provide pull purpose put question quick quiet
  quite raise ran random rare rather reach ready real realise realize reason recall recent refer regard regular relate rely
  remain remember remind repeat report rest result return rid right rise rough round run safe said same saw say second
  see seem seen sense sent separate serious serve set seven several share shift short show shown side silent similar simple
  simply since single sit six slight slip slow small smaller sneak somebody somehow someone something sometime somewhat
  somewhere soon sorry sort sound speak special specific spend spent spit spot stand start stay step stick still stood stop
  straight strange strong stuck stuff stupid succeed sudden suggest support suppose sure surprise suspect swap take taken
  talk team teammate tell ten tend thank therefore thing think third though thought thousand three threw throw thrown till
  time tiny today together told tomorrow took top total touch toward tried trouble true trust try turn tweak twelve twenty
  twice two typical ugly unable understand unexpected unless unlike unsure unusual urgent use useful usual vague various
  wait walk want waste watch way weak week weekend weird well went whatever whenever wherever whoever whole wide wish
  wonder word work worry worse worst worth write written wrong wrote yeah year yes yesterday zero
  abandon absorb adjust admit adopt advise alike alive ancient angry anywhere argue arrange attend await awake awkward
  bang bear beat bend bet blame blind bold bore borrow bounce brief bright bump burn burst bury buy calm cheat chew choke
  chop clever climb clog cold collapse cool crack crawl creep cross crush damage dangerous dark dig dirty dive drag drain
  dream dress drift drown dry dump eat embarrass enjoy escape evening exceed excite excuse fancy fat fear fight firm flat
  flood flow fly fold forgive gentle gonna gotta gradual gross grumble hammer handy happily harm hate heal hook hop horrible
  hot hurry idle innocent insist invent jam jump knock laugh lay lazy lean leap lend lift linger loose loud love luck mad
  magic massive melt mild misbehave monthly naive narrow nervous noise noisy nudge painful patient peek pin pinpoint plug
  poke polite pour precise press pretend promise proud punish puzzle quarter reckon recognise rescue resist rich ride ring
  rip roll rub ruin rush sad scare scatter scream seek sell shake shape sharp shoot shout shove shrink shut sick silly sink
  sleep slide smart smash smooth snap soft solid solve spare speed spill spin spoil spread squeeze stare steady steal stir
  stray stretch strict strike struggle stumble suffer survive swallow sweep swing teach tear terrible thick thin throughout
  tidy tie tight tire tough trap travel treat trick trip tune twist upset vanish vary visit wake wander wanna warm wear weigh
  welcome wet wild win wise wreck young
  advice afterwards benefit bite boss caveat chiefly concept consequence convenient danger downside enormous everyday
  favorite favourite gist gotcha harmless hint incoming lesson newbie newcomer ongoing opinion outgoing pending pitfall quirk
  rumour shortcoming situation snag summary surface tip topic track tricky typically underlying upcoming upside wrinkle
  background hierarchy inspect organise organize box button click codebase curl dev hardcode localhost logic mechanism plumbing prod software whereabouts wire
  black blue brown gray green grey orange purple red white yellow
`;

const everyday = lazy(() => new Set(WORDS.trim().split(/\s+/).map(stemOf)));

export function isEveryday(term: string): boolean {
  return everyday().has(term);
}
