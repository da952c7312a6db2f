// The neighbourhood of one claim: columns on a wide screen, an indented list on a narrow one.
(() => {
  const nodes = new Map(JSON.parse(byId("graph-data").textContent).map((node) => [node.id, node]));
  const rows = new Map(claims.map((row) => [row.dataset.id, row]));
  for (const [id, row] of rows) {
    const [label, says] = [".label", ".says"].map((part) => row.querySelector(part).textContent);
    const [verdict, restricted] = [row.dataset.verdict, Boolean(row.querySelector("summary .restriction"))];
    Object.assign(nodes.get(id), { label, says, verdict, restricted });
  }
  const [picture, choice, link, says] = ["picture", "choice", "link", "says"].map((name) => byId(`graph-${name}`));
  const HEIGHT = 36, PITCH = 44, HEADING = 26, GAP = 46, INDENT = 22, LETTER = 6.8, NARROW = 720, MOST_SECOND = 14;
  let current;

  function add(parent, tag, attributes, text = "") {
    const element = document.createElementNS(picture.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text;
    return parent.appendChild(element);
  }

  function layers(centre, deep) {
    const users = [...nodes.values()].filter((node) => node.uses.includes(centre.id)).map((node) => node.id);
    const second = [...new Set(centre.uses.flatMap((id) => nodes.get(id).uses))].filter((id) => !centre.uses.includes(id));
    return [
      { title: "Used by", ids: users },
      { title: "This claim", ids: [centre.id] },
      { title: "Uses", ids: centre.uses },
      { title: "Which use", ids: deep && second.length <= MOST_SECOND ? second : [] },
    ].filter((layer) => layer.ids.length);
  }

  // Each layout writes its headings, and returns the boxes by id and a rule for the path of an edge.
  function columns(found, width) {
    const boxes = new Map();
    const boxWidth = Math.min(280, (width - 2 - GAP * (found.length - 1)) / found.length);
    const left = (width - found.length * (boxWidth + GAP) + GAP) / 2;
    const tallest = Math.max(...found.map((layer) => layer.ids.length));
    found.forEach(({ title, ids }, layer) => {
      const x = left + layer * (boxWidth + GAP);
      add(picture, "text", { x, y: 14, class: "heading" }, title);
      ids.forEach((id, row) => {
        boxes.set(id, { layer, x, y: HEADING + (row + (tallest - ids.length) / 2) * PITCH, width: boxWidth });
      });
    });
    const path = (from, to) => {
      const [start, middle, y1, y2] = [from.x + from.width, to.x - GAP / 2, from.y + HEIGHT / 2, to.y + HEIGHT / 2];
      return `M${start} ${y1}C${middle} ${y1} ${middle} ${y2} ${to.x} ${y2}`;
    };
    return { boxes, path };
  }

  function list(found, width, centre) {
    const boxes = new Map();
    let y = 0;
    found.forEach(({ title, ids }, layer) => {
      const x = ids[0] === centre.id ? 1 : INDENT;
      add(picture, "text", { x: INDENT, y: y + 14, class: "heading" }, title);
      y += HEADING - 4;
      for (const id of ids) {
        boxes.set(id, { layer, x, y, width: width - x - 1 });
        y += PITCH;
      }
    });
    const path = (from, to) =>
      to.x === INDENT
        ? `M${INDENT / 2} ${from.y + HEIGHT}V${to.y + HEIGHT / 2}H${INDENT}`
        : `M${INDENT} ${from.y + HEIGHT / 2}H${INDENT / 2}V${to.y}`;
    return { boxes, path };
  }

  function drawBox(node, { x, y, width }, centre, unseen) {
    const isCentre = node === centre;
    const box = add(picture, "g", { class: `node ${node.verdict}${isCentre ? " centre" : ""}`, tabindex: 0, role: "button" });
    box.dataset.id = node.id;
    add(box, "title", {}, `${node.label}: ${node.says}`);
    add(box, "rect", { x, y, width, height: HEIGHT, rx: 4 });
    const name = node.label;
    const room = Math.floor((width - 14) / LETTER);
    add(box, "text", { x: x + 8, y: y + 15, class: "name" }, name.length > room ? `${name.slice(0, room - 1)}…` : name);
    add(box, "text", { x: x + 8, y: y + 29, class: "kind" }, node.verdict + (node.restricted ? ", restricted" : ""));
    if (unseen) add(box, "text", { x: x + width - 8, y: y + 29, class: "kind", "text-anchor": "end" }, `+${unseen}`);
    box.addEventListener("click", () => (isCentre ? link.click() : go(node.id)));
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      box.dispatchEvent(new Event("click"));
      if (!isCentre) picture.querySelector(".centre").focus();
    });
  }

  function draw() {
    const centre = nodes.get(current);
    const width = picture.parentElement.clientWidth;
    picture.replaceChildren();
    const { boxes, path } = (width < NARROW ? list : columns)(layers(centre, width >= NARROW), width, centre);
    for (const [id, from] of boxes) {
      const node = nodes.get(id);
      for (const used of node.uses.filter((other) => boxes.get(other)?.layer === from.layer + 1)) {
        const kind = ["unmet", "witness"].find((name) => node[name].includes(used)) ?? "";
        add(picture, "path", { d: path(from, boxes.get(used)), class: `edge ${kind}` });
      }
      drawBox(node, from, centre, node.uses.filter((used) => !boxes.has(used)).length);
    }
    picture.setAttribute("viewBox", `0 0 ${width} ${Math.max(...[...boxes.values()].map((box) => box.y)) + PITCH}`);
    choice.value = centre.id;
    link.textContent = centre.label;
    link.href = `#${rows.get(centre.id).id}`;
    says.textContent = centre.says;
  }

  function show(id) {
    current = id;
    draw();
  }

  function go(id) {
    travel("#graph", () => {
      show(id);
      // The new picture may be much shorter than the one that was tapped.
      const { top, bottom } = picture.getBoundingClientRect();
      if (top < 0 || bottom > innerHeight) byId("graph").scrollIntoView();
    });
  }

  remembered.graph = { read: () => current, set: show };
  choice.addEventListener("change", () => go(choice.value));
  addEventListener("click", ({ target }) => target.matches(".to-graph") && go(target.closest(".claim").dataset.id));
  addEventListener("resize", draw);

  // Start where there is most to see: a main statement that drops a hypothesis, or else the one that uses most.
  const main = [...rows].filter(([, row]) => row.classList.contains("main")).map(([id]) => nodes.get(id));
  show((main.find((node) => node.unmet.length) ?? main.reduce((a, b) => (b.uses.length > a.uses.length ? b : a))).id);
})();
