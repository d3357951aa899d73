/**
 * Sketches of elements, and bringing a page into line with them. An element whose sketch keeps its key stays in place,
 * and so do its focus, its scrolling and what is typed in it. Strings only ever become text nodes.
 */

/**
 * Anything else is an attribute, which `false` and `undefined` leave out.
 * @typedef {object} Special
 * @property {string} [key] Tells it from its siblings. Without one, its tag and its order do.
 * @property {Record<string, (event: any) => void>} [on]
 * @property {Record<string, string | number>} [vars] Custom properties, which a strict content policy allows.
 * @property {string} [live] What an input holds now.
 * @property {() => Child} [once] Children that depend on nothing but the key, and so are drawn only once.
 * @property {(element: HTMLElement, gone: HTMLElement[]) => void} [arrive] Is told of the siblings that went as it came.
 */
/** @typedef {Special & Record<string, unknown>} Props */
/** @typedef {{tag: string, props: Props, children: (Sketch | string)[]}} Sketch */
/** @typedef {Sketch | string | false | null | undefined | Children} Child */
/** @typedef {{length: number, [index: number]: Child}} Children */

const SVG = "http://www.w3.org/2000/svg";
const SPECIAL = new Set(["key", "on", "vars", "once", "arrive", "live"]);
/** @type {WeakMap<Node, {key: string, props: Props}>} */
const drawn = new WeakMap();

/**
 * @param {string} tag With its classes, as in `p.note.quiet`.
 * @param {Props} [props]
 * @param {Child[]} children
 * @returns {Sketch}
 */
export function h(tag, props = {}, ...children) {
  return { tag, props, children: flat(children) };
}

/** @param {any[]} children */
const flat = (children) => children.flat(9).filter(Boolean);

/**
 * @param {Element} parent
 * @param {Child[]} children
 * @returns {(() => void)[]} The `arrive` of each new element, for the caller to run or to drop.
 */
export function patch(parent, children) {
  /** @type {(() => void)[]} */
  const arrivals = [];
  patchChildren(parent, flat(children), arrivals);
  return arrivals;
}

/**
 * @param {Element} parent
 * @param {(Sketch | string)[]} children
 * @param {(() => void)[]} arrivals
 */
function patchChildren(parent, children, arrivals) {
  const counts = new Map();
  const wanted = new Map(
    children.map((child) => {
      const name = typeof child === "string" ? "" : `${child.tag} ${child.props.key ?? ""}`;
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return [`${counts.get(name)} ${name}`, child];
    }),
  );
  const kept = new Map();
  /** @type {HTMLElement[]} */
  const gone = [];
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key ?? "";
    if (wanted.has(key)) kept.set(key, node);
    else gone.push(/** @type {HTMLElement} */ (parent.removeChild(node)));
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? create(parent, child);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child === "string") {
      if (node.data !== child) node.data = child;
      drawn.set(node, { key, props: {} });
      continue;
    }
    const { once, arrive } = child.props;
    setProps(node, key, child.props);
    if (!once) patchChildren(node, child.children, arrivals);
    else if (!kept.has(key)) patchChildren(node, flat([once()]), arrivals);
    if (arrive && !kept.has(key)) arrivals.push(() => arrive(node, gone));
  }
}

/**
 * @param {Element} parent
 * @param {Sketch | string} child
 */
function create(parent, child) {
  const page = parent.ownerDocument;
  if (typeof child === "string") return page.createTextNode(child);
  const [tag, ...classes] = child.tag.split(".");
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  const element = isSvg ? page.createElementNS(SVG, tag) : page.createElement(tag);
  element.classList.add(...classes);
  for (const type in child.props.on) {
    element.addEventListener(type, (event) => drawn.get(element)?.props.on?.[type](event));
  }
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} key
 * @param {Props} props
 */
function setProps(element, key, props) {
  const before = drawn.get(element)?.props ?? {};
  for (const name in { ...before, ...props }) {
    const value = props[name];
    if (SPECIAL.has(name) || value === before[name]) continue;
    if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const [name, value] of Object.entries(props.vars ?? {})) {
    if (value !== before.vars?.[name]) element.style.setProperty(`--${name}`, String(value));
  }
  const input = /** @type {HTMLInputElement} */ (element);
  if (props.live !== undefined && input.value !== props.live) input.value = props.live;
  drawn.set(element, { key, props });
}
