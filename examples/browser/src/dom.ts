// Elements from plain calls. Strings become text nodes, so a name is never markup.
export type Child = Node | string | number | false | null | undefined | Child[];
type OnPress = () => unknown;
type Props = { onpress?: OnPress; [attribute: string]: string | number | boolean | null | undefined | OnPress };
/** An element with `onpress` is a control, which `input.ts` operates. */
export type Tag = (HTMLElement | SVGElement) & { onpress?: OnPress };

function build<T extends Tag>(element: T, classes: string[], { onpress, ...attributes }: Props, children: Child[]): T {
  attributes.class = [...classes, attributes.class].filter(Boolean).join(" ") || null;
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.onpress = onpress;
  element.append(...nodes(children));
  return element;
}

function nodes(child: Child): Node[] {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child == null) return [];
  return [child instanceof Node ? child : new Text(String(child))];
}

/** `h("button.big", { onpress }, "Go")` */
export function h(selector: string, props: Props = {}, ...children: Child[]): HTMLElement {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes, props, children);
}

/** The same for SVG. */
export function s(selector: string, props: Props = {}, ...children: Child[]): SVGElement {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag || "g"), classes, props, children);
}

/** Makes the children of `parent` look like these, in place, so that focus and animations outlive a redraw. */
export function patch(parent: Element, ...children: Child[]): void {
  const wanted = nodes(children);
  wanted.forEach((next, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(next);
    else if (identity(old) !== identity(next)) old.replaceWith(next);
    else if (old instanceof Element) morph(old as Tag, next as Tag);
    else if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

const identity = (node: Node) => `${node.nodeName} ${(node as Tag).dataset?.at}`;

function morph(old: Tag, next: Tag): void {
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  old.onpress = next.onpress;
  patch(old, ...next.childNodes);
}

export const range = (count: number) => Array.from({ length: count }, (_, index) => index);
