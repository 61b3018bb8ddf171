// A lesson's words arrive as a tree of [tag, attributes, children] and texts, never as markup.

import { el } from "../dom.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";

function maths(node) {
  if (typeof node === "string") return node;
  const element = document.createElementNS(MATHML, node[0]);
  for (const [name, value] of Object.entries(node[1])) element.setAttribute(name, value);
  element.append(...node[2].map(maths));
  return element;
}

export function prose(nodes) {
  return nodes.map((node) =>
    typeof node === "string" || node[0] === "math" ? maths(node) : el(node[0], node[1], prose(node[2])),
  );
}
