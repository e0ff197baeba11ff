// The script of an exported page. Text from the profile is only ever set as text.

/**
 * @typedef {string | number} Label A text, or the id of a term.
 * @typedef {[brief: string, label: Label, method: number, module: string, file: string]} Name
 * @typedef {[fill: string, text: string, dimText: string]} Ink
 * @typedef {[method: number, percentOfLargest: number, cells: string[]]} Row
 *
 * @typedef {object} Data What flg-web-data.c writes. Boxes are in preorder, and each at depth 0 is
 *   the ground of a lane or of the whole graph.
 * @property {boolean} icicle
 * @property {number} weight The whole of which percentages are shares.
 * @property {number} matchInk
 * @property {number} maxTermLength In bytes of UTF-8.
 * @property {number[]} depths
 * @property {number[]} gaps From the end of the sibling before, or the start of the parent.
 * @property {number[]} widths
 * @property {number[]} excesses A box's total less its width.
 * @property {number[]} inks
 * @property {number[]} boxNames
 * @property {number[][]} boxFacts The total comes second, and first for a ground.
 * @property {Name[]} names
 * @property {[title: string, value: string][]} facts
 * @property {[caption: string, textColumns: number, rankedFromRight: number, titles: string[],
 *   rows: Row[]][]} rankings
 * @property {[method: number, label: Label, self: string][]} signatures
 * @property {[id: number, kind: number, head: string, children: number[]][]} terms
 * @property {[text: string, inks: number[]][]} legend
 * @property {{page: Record<string, string>, inks: Ink[], faded: Ink[]}[]} palettes Light, and dark.
 *
 * @typedef {object} Box
 * @property {number} id
 * @property {Box | undefined} parent
 * @property {Box} ground
 * @property {number} depth
 * @property {number} start
 * @property {number} end
 * @property {Name} name
 */

const ROW_HEIGHT = matchMedia("(pointer: coarse)").matches ? 26 : 20;
const MIN_TEXT_WIDTH = 28;
const MIN_LETTER_WIDTH = 3;
const MIN_FITTED_WIDTH = 6;
const MIN_ROWS = 8;
const ROWS_OF_ALL_LANES = 40;
const MIN_LANE_ROWS = 5;
const MAX_PATH_LENGTH = 40;

/** By kind of term: what opens, separates and closes its children. */
const SYNTAXES = [["", "", ""], ["{", ", ", "}"], ["(", ", ", ")"], ["(::", ", ::", ")"]];

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(Math.min(value, most), least);

/** @param {string} id */
const get = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {(Node | string)[]} children @param {string} className */
function make(tag, children = [], className = "") {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @param {string} text @param {() => void} onclick */
const makeButton = (text, onclick) => Object.assign(make("button", [text]), { onclick });

/** @param {(Node | string)[][]} pairs */
const makeList = pairs =>
  make("dl", pairs.flatMap(([title, value]) => [make("dt", [title]), make("dd", [value])]));

/** @returns {Promise<Data>} */
function unpack() {
  const bytes = Uint8Array.from(atob(get("data").textContent || ""), c => c.charCodeAt(0));
  // @ts-ignore: TypeScript knows this class only from version 5.1 on.
  const inflater = new DecompressionStream("deflate");
  return new Response(new Blob([bytes]).stream().pipeThrough(inflater)).json();
}

/**
 * Gives the same text as flg-terms.c, which folds the deepest lists of a term that is too long.
 * @param {Data} data
 * @returns {(label: Label) => string}
 */
function makeFormatter(data) {
  const encoder = new TextEncoder();
  const terms = new Map(data.terms.map(([id, kind, head, children]) =>
    [id, { kind, head, children, extraBytes: encoder.encode(head).length - head.length }]));

  /** @param {number} root @param {number} maxDepth @returns {[text: string, fits: boolean]} */
  function print(root, maxDepth) {
    /** @type {{kind: number, children: number[], printed: number}[]} */
    const visits = [];
    let text = "", extraBytes = 0, depth = 0;

    /** @param {number} id */
    function enter(id) {
      const term = terms.get(id);
      if (!term) throw new RangeError(`No term ${id}`);
      const [open, , close] = SYNTAXES[term.kind];
      text += term.head;
      extraBytes += term.extraBytes;
      if (term.children.length === 0) {
        text += open.charAt(0) + close;
      } else if (open && depth === maxDepth) {
        text += `${open[0]}…${close}`;
        extraBytes += 2;
      } else {
        text += open;
        visits.push({ kind: term.kind, children: term.children, printed: 0 });
        if (open) depth++;
      }
    }

    enter(root);
    for (let steps = 0; visits.length > 0; steps++) {
      const visit = visits[visits.length - 1];
      const [open, separator, close] = SYNTAXES[visit.kind];
      if (text.length + extraBytes > data.maxTermLength || steps > 4 * data.maxTermLength)
        return [text, false];
      if (visit.printed === visit.children.length) {
        text += close;
        if (open) depth--;
        visits.pop();
      } else {
        if (visit.printed > 0) text += separator;
        enter(visit.children[visit.printed++]);
      }
    }
    return [text, true];
  }

  return label => {
    if (typeof label === "string") return label;
    for (const maxDepth of [Infinity, 8, 4, 2]) {
      const [text, fits] = print(label, maxDepth);
      if (fits) return text;
    }
    const [text, fits] = print(label, 1);
    return fits ? text : `${text}…`;
  };
}

/** @param {Data} data */
function listBoxes(data) {
  /** @type {Box[]} */
  const stack = [];
  const freeFrom = [0];
  return data.depths.map((depth, id) => {
    const start = depth > 0 ? freeFrom[depth] + data.gaps[id] : 0;
    const end = start + data.widths[id];
    const name = data.names[data.boxNames[id]];
    const box = { id, parent: stack[depth - 1], ground: stack[0], depth, start, end, name };
    stack[depth] = box;
    box.ground = stack[0];
    freeFrom[depth] = end;
    freeFrom[depth + 1] = start;
    return box;
  });
}

/**
 * As in the program, a share that is neither none nor all never looks so.
 * @param {number} share
 */
function formatShare(share) {
  const digits = share === 0 || share === 1 ? 0 : 1;
  const options = { style: "percent", minimumFractionDigits: digits, roundingMode: "halfEven" };
  const { format } = new Intl.NumberFormat(document.documentElement.lang, options);
  if (share > 0 && share < 0.0005) return `<${format(0.001)}`;
  return share >= 0.9995 && share < 1 ? `>${format(0.999)}` : format(share);
}

/** @param {Data} data */
function main(data) {
  const graph = get("graph"), card = get("card"), root = document.documentElement;
  const search = /** @type {HTMLInputElement} */ (get("search"));
  const canvas = /** @type {HTMLCanvasElement} */ (get("canvas"));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const format = makeFormatter(data);
  const boxes = listBoxes(data);
  /** @param {Box} box */
  const getTotal = box => data.widths[box.id] + data.excesses[box.id];
  const grounds = boxes.filter(box => !box.parent).sort((a, b) => getTotal(b) - getTotal(a));

  /** @type {Box[]} The boxes that were zoomed to; the last one fills the width. */
  const zooms = [];
  /** @type {Map<Box, number>} The boxes in view, each with its row. */
  let rows = new Map();
  /** @type {Set<Box> | undefined} */
  let matches;
  /** @type {Box | undefined} */
  let selected;
  /** @type {Box | undefined} */
  let hovered;
  let palette = data.palettes[0], ranking = 0, openMethod = -1, height = 0;

  // The graph

  const getZoomed = () => zooms[zooms.length - 1] || grounds[0];

  /** @param {number} row */
  const getY = row =>
    (data.icicle ? row * ROW_HEIGHT : height - (row + 1) * ROW_HEIGHT) - graph.scrollTop;

  /** Lanes share the room until a zoom leaves only one. */
  function layOut() {
    const { start, end, ground } = getZoomed();
    const lanes = zooms.length > 0 ? [ground] : grounds;
    const share = Math.max(ROWS_OF_ALL_LANES / lanes.length, MIN_LANE_ROWS);
    const room = lanes.length > 1 ? share : Infinity;
    let top = 0, bottom = 0;
    rows = new Map();
    for (const lane of lanes) {
      for (let id = lane.id; id < boxes.length && boxes[id].ground === lane; id++) {
        const box = boxes[id];
        if (box.end <= start || box.start >= end || box.depth >= room) continue;
        rows.set(box, top + box.depth);
        bottom = Math.max(bottom, top + box.depth + 1);
      }
      top = bottom + 0.5;
    }
    return bottom * ROW_HEIGHT;
  }

  /** Keeps the roots where they are, so that a box stays under the pointer. */
  function update() {
    const scrolled = data.icicle ? graph.scrollTop : height - graph.clientHeight - graph.scrollTop;
    height = Math.max(layOut(), graph.clientHeight);
    get("levels").style.height = `${height}px`;
    graph.scrollTop = data.icicle ? scrolled : height - graph.clientHeight - scrolled;
    showPath();
    draw();
  }

  /** The height follows what can be seen at first, and thin spikes scroll. */
  function fitHeight() {
    const least = getZoomed().end * MIN_FITTED_WIDTH / Math.max(graph.clientWidth, 1);
    const most = Math.max(layOut(), MIN_ROWS * ROW_HEIGHT);
    let last = MIN_ROWS;
    for (const [box, row] of rows) if (box.end - box.start >= least) last = Math.max(last, row + 2);
    graph.style.height = `${Math.min(last * ROW_HEIGHT, most)}px`;
    height = graph.clientHeight;
  }

  /** @param {string} text */
  const measure = text => context.measureText(text).width;

  /** @param {string} text @param {number} room */
  function shorten(text, room) {
    if (measure(text) <= room) return text;
    const letters = Array.from(text.slice(0, room / MIN_LETTER_WIDTH));
    while (letters.length > 2 && measure(`${letters.join("")}…`) > room) letters.pop();
    return letters.length > 2 ? `${letters.join("")}…` : "";
  }

  /** @param {Box} box @param {number} left @param {number} width @param {number} y */
  function drawBox(box, left, width, y) {
    const ink = data.inks[box.id];
    const [fill, text, dimText] = !matches ? palette.inks[ink]
      : matches.has(box) ? palette.inks[data.matchInk] : palette.faded[ink % palette.faded.length];
    context.fillStyle = fill;
    context.fillRect(left, y, width > 3 ? width - 1 : width, ROW_HEIGHT - 1);
    if (width < MIN_TEXT_WIDTH) return;
    context.fillStyle = text;
    context.fillText(shorten(box.name[0], width - 8), left + 4, y + ROW_HEIGHT / 2);

    const [, total] = data.facts[data.boxFacts[box.id][box.parent ? 1 : 0]];
    const indent = measure(box.name[0]) + 12;
    context.fillStyle = dimText;
    if (indent + measure(total) + 4 < width)
      context.fillText(total, left + indent, y + ROW_HEIGHT / 2);
  }

  function draw() {
    const { clientWidth: visibleWidth, clientHeight: visibleHeight } = graph;
    const { start, end } = getZoomed(), scale = devicePixelRatio;
    const rootY = getY(0), step = data.icicle ? ROW_HEIGHT : -ROW_HEIGHT;
    /** @param {number} position */
    const snap = position =>
      Math.round(clamp((position - start) / (end - start), 0, 1) * visibleWidth * scale) / scale;
    /** @type {Map<number, number>} How far each row is painted. */
    const painted = new Map();
    canvas.width = Math.round(visibleWidth * scale);
    canvas.height = Math.round(visibleHeight * scale);
    canvas.style.height = `${visibleHeight}px`;
    context.scale(scale, scale);
    context.font = `12px ${getComputedStyle(root).fontFamily}`;
    context.textBaseline = "middle";

    for (const [box, row] of rows) {
      const left = snap(box.start), right = Math.max(snap(box.end), left + 1 / scale);
      const y = Math.round(rootY + row * step);
      const isCovered = right <= (painted.get(row) || 0) && !(matches && matches.has(box));
      if (isCovered || y < -ROW_HEIGHT || y > visibleHeight) continue;
      drawBox(box, left, right - left, y);
      painted.set(row, right);
    }
    context.strokeStyle = palette.page.text;
    for (const box of [hovered, selected]) {
      const row = box && rows.get(box);
      if (!box || row === undefined) continue;
      context.lineWidth = box === selected ? 2 : 1;
      context.strokeRect(snap(box.start) + 0.5, getY(row) + 0.5,
                         Math.max(snap(box.end) - snap(box.start) - 2, 1), ROW_HEIGHT - 2);
    }
  }

  /**
   * Returns the box at the pointer, or a thin one right beside it.
   * @param {MouseEvent} event
   */
  function pick({ offsetX, offsetY }) {
    const { start, end } = getZoomed(), perPixel = (end - start) / graph.clientWidth;
    const position = start + offsetX * perPixel;
    const place = (offsetY - getY(0)) / ROW_HEIGHT, level = data.icicle ? place : 1 - place;
    let nearest, least = 2 * perPixel;
    for (const [box, row] of rows) {
      const distance = Math.max(box.start - position, position - box.end);
      if (level >= row && level < row + 1 && distance < least) [nearest, least] = [box, distance];
    }
    return nearest;
  }

  // Zooming and selecting

  /** @param {Box | undefined} box */
  function describe(box) {
    if (!box) return [];
    const facts = data.boxFacts[box.id].map(id => data.facts[id]);
    return [make("code", [format(box.name[1])]), makeList(facts)];
  }

  /** @param {Box | undefined} box */
  function select(box) {
    const row = box && rows.get(box);
    selected = box;
    get("details").replaceChildren(...describe(box));
    if (row !== undefined)
      graph.scrollTop += getY(row) - clamp(getY(row), 0, graph.clientHeight - ROW_HEIGHT);
    hover(undefined);
  }

  /** @param {Box | undefined} box */
  function hover(box) {
    hovered = box;
    card.hidden = !box;
    card.replaceChildren(...describe(box));
    canvas.style.cursor = box ? "pointer" : "";
    draw();
  }

  /** @param {Box | undefined} box */
  function zoomTo(box) {
    if (!box || box.end === box.start) return;
    if (box !== getZoomed() || (zooms.length === 0 && grounds.length > 1)) zooms.push(box);
    update();
    select(box);
  }

  /** @param {number} steps */
  function goBack(steps) {
    zooms.length = Math.max(zooms.length - steps, 0);
    update();
    select(zooms[zooms.length - 1]);
  }

  function showPath() {
    const path = [];
    /** @type {Box | undefined} */
    let box = zooms.length > 0 || grounds.length === 1 ? getZoomed() : undefined;
    for (; box; box = box.parent)
      if (path.length < MAX_PATH_LENGTH || !box.parent) path.unshift(box);
    get("path").replaceChildren(...path.map(step => makeButton(step.name[0], () => {
      zoomTo(step);
      graph.focus({ preventScroll: true });
    })));
    get("path").scrollLeft = get("path").scrollWidth;
    get("back").toggleAttribute("disabled", zooms.length === 0);
  }

  /** @param {Box[]} some */
  const sortByWidth = some => some.sort((a, b) => data.widths[b.id] - data.widths[a.id]);

  /** @param {"parent" | "child" | -1 | 1} direction */
  function move(direction) {
    const from = selected, shown = Array.from(rows.keys());
    if (!from) return select(getZoomed());
    const beside = shown.filter(box =>
      box.depth === from.depth && (box.ground === from.ground || !box.parent));
    const to = direction === "parent" ? from.parent
      : direction === "child" ? sortByWidth(shown.filter(box => box.parent === from))[0]
        : beside[beside.indexOf(from) + direction];
    return select(to || from);
  }

  // Searching

  /** @param {((name: Name) => boolean) | undefined} test */
  function highlight(test) {
    const names = new Set(test ? data.names.filter(name => name[2] >= 0 && test(name)) : []);
    const found = boxes.filter(box => names.has(box.name)), words = get("found").dataset;
    let weight = 0, outerDepth = Infinity;
    for (const box of boxes) {
      if (box.depth > outerDepth) continue;
      outerDepth = names.has(box.name) ? box.depth : Infinity;
      if (names.has(box.name)) weight += getTotal(box);
    }
    matches = test && new Set(sortByWidth(found));
    get("found").textContent = !test ? "" : (words[found.length > 0 ? "some" : "none"] || "")
      .replace("{count}", found.length.toLocaleString(root.lang))
      .replace("{share}", formatShare(weight / data.weight || 0));
    draw();
  }

  /** As in the window: in names, modules and files, and a capital makes case matter. */
  function find() {
    const wanted = search.value, ignoresCase = wanted === wanted.toLowerCase();
    /** @param {string} text */
    const holds = text => (ignoresCase ? text.toLowerCase() : text).includes(wanted);
    highlight(wanted ? ([, label, , module, file]) =>
      holds(file) || holds((module && `${module}.`) + format(label)) : undefined);
  }

  /**
   * Goes through the matches from the widest to the narrowest.
   * @param {number} direction
   */
  function zoomToMatch(direction) {
    const found = Array.from(matches || []).filter(box => box.end > box.start);
    const at = selected ? found.indexOf(selected) : -1;
    zoomTo(found[at < 0 ? 0 : (at + direction + found.length) % found.length]);
  }

  // The table

  /** @param {number} method */
  function openRow(method) {
    openMethod = method;
    search.value = "";
    highlight(method >= 0 ? name => name[2] === method : undefined);
    showTable();
  }

  /** @param {Row} row */
  function makeOpenRow([method, , cells]) {
    const list = data.signatures.filter(signature => signature[0] === method)
      .map(([, label, self]) => [self, make("code", [format(label)])]);
    const cell = make("td", list.length === 0 ? [make("code", [cells[0]])]
      : [make("small", [get("table").dataset.signatures || ""]), makeList(list)]);
    cell.setAttribute("colspan", `${cells.length}`);
    return make("tr", [cell], "signatures");
  }

  function showTable() {
    const table = get("table"), buttons = table.getElementsByTagName("button");
    const [caption, textColumns, fromRight, titles, methods] = data.rankings[ranking];
    const focused = Array.from(buttons).findIndex(button => button === document.activeElement);
    const classes = titles.map((title, i) => i === 0 ? "name" : i < textColumns ? "source"
      : i === titles.length - fromRight ? "ranked" : title === "%" ? "share" : "");
    const heads = titles.map((title, i) => {
      const order = data.rankings.findIndex(other => other[2] === titles.length - i);
      const head = make("th", [order < 0 ? title : makeButton(title, () => {
        ranking = order;
        showTable();
      })], classes[i]);
      if (order === ranking) head.setAttribute("aria-sort", "descending");
      return head;
    });
    const lines = methods.flatMap(row => {
      const [method, percent, cells] = row, isOpen = method === openMethod;
      const button = Object.assign(make("button", [cells[0]]), { title: cells[0] });
      const columns = cells.map((cell, i) => make("td", [i > 0 ? cell : button], classes[i]));
      const line = make("tr", columns, isOpen ? "method open" : "method");
      button.setAttribute("aria-expanded", `${isOpen}`);
      line.style.setProperty("--share", `${percent / 100}`);
      line.onclick = () => openRow(isOpen ? -1 : method);
      return isOpen ? [line, makeOpenRow(row)] : [line];
    });
    get("order").textContent = caption;
    table.replaceChildren(make("thead", [make("tr", heads)]), make("tbody", lines));
    if (focused >= 0) buttons[focused].focus({ preventScroll: true });
  }

  /** @param {number} ink */
  function makeSwatch(ink) {
    const swatch = make("i");
    swatch.style.background = palette.inks[ink][0];
    return swatch;
  }

  /** @param {boolean} isDark */
  function setTheme(isDark) {
    palette = data.palettes[Number(isDark)];
    root.style.colorScheme = isDark ? "dark" : "light";
    for (const [name, color] of Object.entries(palette.page))
      root.style.setProperty(`--${name}`, color);
    get("legend").replaceChildren(...data.legend.map(([text, inks]) =>
      make("span", [...inks.map(makeSwatch), text])));
  }

  get("no-script").hidden = true;
  get("main").hidden = false;
  setTheme(prefersDark.matches);
  showTable();
  if (!boxes.some(box => box.parent && box.end > box.start)) {
    for (const id of ["tools", "graph", "legend-line", "details", "keys"]) get(id).hidden = true;
    get("empty").hidden = false;
    return;
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowUp: () => move(data.icicle ? "parent" : "child"),
    ArrowDown: () => move(data.icicle ? "child" : "parent"),
    ArrowLeft: () => move(-1),
    ArrowRight: () => move(1),
    Enter: () => zoomTo(selected),
    Backspace: () => goBack(1),
    Escape: () => matches ? openRow(-1) : goBack(Infinity),
    "/": () => search.select(),
  };
  document.onkeydown = event => {
    const { key, target } = event, isAnywhere = ["/", "Escape", "Backspace"].includes(key);
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (target === search && key === "Enter") zoomToMatch(event.shiftKey ? -1 : 1);
    if (target === search && key !== "Escape") return;
    if (!(key in keys) || !(isAnywhere || target === graph)) return;
    event.preventDefault();
    (key === "/" ? search : graph).focus({ preventScroll: key !== "/" });
    keys[key]();
  };
  canvas.onpointermove = event => {
    const box = event.pointerType === "touch" ? undefined : pick(event);
    if (box !== hovered) hover(box);
    const below = event.clientY + 18, fitsBelow = below + card.offsetHeight < innerHeight;
    card.style.left = `${clamp(event.clientX + 12, 8, root.clientWidth - card.offsetWidth - 8)}px`;
    const above = Math.max(event.clientY - card.offsetHeight - 12, 0);
    card.style.top = `${fitsBelow ? below : above}px`;
  };
  canvas.onpointerleave = graph.onscroll = () => hover(undefined);
  canvas.onclick = event => zoomTo(pick(event));
  get("back").onclick = () => goBack(1);
  search.oninput = () => {
    openMethod = -1;
    showTable();
    find();
  };
  get("theme").onclick = () => {
    setTheme(palette === data.palettes[0]);
    draw();
  };
  prefersDark.onchange = () => {
    setTheme(prefersDark.matches);
    draw();
  };
  fitHeight();
  update();
  new ResizeObserver(update).observe(graph);
}

unpack().then(main);
