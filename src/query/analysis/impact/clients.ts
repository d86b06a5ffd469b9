import type { GraphNode } from "../../../index/graph/model.js";
import { textProp } from "../../../index/graph/names.js";
import { locationOf } from "../../../sources/substrate/readers/code-rows.js";
import { mentionsOf, type TextMention } from "../../tools/mentions.js";
import type { Ontology } from "../../tools/ontology.js";
import { isCode, isContract, isTest } from "./code.js";

/** The code in `ontology` that names an endpoint's route, or the method that is generated from its operation's id. */
export function clientsIn(ontology: Ontology, endpoint: GraphNode): TextMention[] {
  const isHome = ontology.graph.byId(endpoint.id) === endpoint;
  const [route, operation] = [textProp(endpoint, "route"), textProp(endpoint, "operation_id")];
  const ownFiles = isHome ? [endpoint.location?.path, locationOf(endpoint.props.contract)?.path] : [];
  const mayCall = (node: GraphNode): boolean =>
    (isCode(node) || isTest(node)) &&
    !(node.props.inventory || node.props.route || isContract(node) || ownFiles.includes(node.location?.path));
  // In the handler's own language, the operation's id is also the name of the service methods behind it.
  const isForeign = (node: GraphNode): boolean => !isHome || node.props.lang !== endpoint.props.lang;
  return [
    ...(operation ? mentionsOf(ontology, operation, (node) => mayCall(node) && isForeign(node)) : []),
    ...(route ? mentionsOf(ontology, route, mayCall) : []),
  ];
}
