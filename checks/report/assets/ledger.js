// Search, addresses, Back and printing for the list of claims. Without scripts the list still opens and closes.
"use strict";
document.documentElement.classList.add("has-scripts");
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const claims = all(".claim");
// Each part of the page that Back must put back as it was, with a function to read it and one to set it.
const remembered = {};

function remember() {
  const state = Object.fromEntries(Object.entries(remembered).map(([name, part]) => [name, part.read()]));
  history.replaceState({ ...state, scroll: scrollY }, "");
}

// Make a new entry in the browser's history, so that Back returns to the present place.
function travel(address, arrive) {
  remember();
  history.pushState(null, "", address);
  arrive();
  remember();
}

(() => {
  const [search, scope] = ["search", "scope"].map(byId);
  const verdicts = all("#verdicts button");
  const folds = all("main details:not(details details)");
  const pressed = () => verdicts.filter((button) => button.ariaPressed === "true").map((button) => button.value);

  // A symbol is found by any of its spellings.
  const GREEK = "alpha beta gamma delta eps zeta eta theta iota kappa lam mu nu xi o pi rho sigma sigma tau upsilon phi chi psi omega";
  const SPELLINGS = { "≤": "<=", "≥": ">=", "−": "-", "·": "*", "**": "^", "==": "=", "√": "sqrt", "ℓ": "ell", lambda: "lam", epsilon: "eps", _: "" };
  GREEK.split(" ").forEach((name, index) => (SPELLINGS[String.fromCharCode(0x3b1 + index)] = name));
  const plain = (text) =>
    text.replaceAll("ℓ", "ell").replaceAll("²", "^2").normalize("NFKC").toLowerCase()
      .replace(/[α-ω≤≥−·√_]|\*\*|==|lambda|epsilon/g, (found) => SPELLINGS[found]);

  const texts = new Map();
  function textOf(row) {
    if (!texts.has(row)) {
      const words = all(".label, .says, .prose", row).map((part) => part.textContent);
      texts.set(row, plain([row.dataset.id, ...words, row.dataset.search, row.dataset.search.replaceAll(" ", "")].join(" ")));
    }
    return texts.get(row);
  }

  function filter() {
    const words = plain(search.value).split(/\s+/).filter(Boolean);
    const wanted = pressed();
    for (const row of all("#claims [data-search]")) {
      row.hidden = !(
        words.every((word) => textOf(row).includes(word)) &&
        (!wanted.length || wanted.includes(row.dataset.verdict)) &&
        (scope.value === "claim" || row.classList.contains(scope.value))
      );
    }
    for (const group of all(".group")) group.hidden = !group.querySelector("[data-search]:not([hidden])");
    const shown = claims.filter((claim) => !claim.hidden).length;
    byId("shown").textContent = `Showing ${shown} of ${claims.length} claims.`;
    byId("claims").classList.toggle("filtered", shown < claims.length);
  }

  function choose({ text, within, wanted }) {
    search.value = text;
    scope.value = within;
    for (const button of verdicts) button.ariaPressed = String(wanted.includes(button.value));
    filter();
  }

  // A long report holds its minor steps compressed, and lays each out when it is first opened.
  let packed = [];
  async function unpack() {
    const bytes = Uint8Array.from(atob(byId("packed").textContent), (character) => character.charCodeAt(0));
    packed = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
    for (const claim of claims) if (claim.open) setOpen(claim, true);
  }

  function setOpen(fold, open) {
    fold.open = open;
    for (const body of open && packed.length ? all("[data-packed]", fold) : []) {
      body.innerHTML = packed[body.dataset.packed];
      delete body.dataset.packed;
    }
    for (const list of open ? all("[data-terms]", fold) : []) {
      const copies = list.dataset.terms.split(" ").map((number) => byId(`term-${number}`).cloneNode(true));
      for (const copy of copies) copy.removeAttribute("id");
      list.replaceChildren(...copies);
      delete list.dataset.terms;
    }
  }

  remembered.filters = { read: () => ({ text: search.value, within: scope.value, wanted: pressed() }), set: choose };
  const opened = (list) => list.flatMap((fold, index) => (fold.open ? [index] : []));
  remembered.open = {
    read: () => opened(folds).map((index) => [index, opened(all("details", folds[index]))]),
    set(entries) {
      const open = new Map(entries);
      folds.forEach((fold, index) => {
        setOpen(fold, open.has(index));
        all("details", fold).forEach((inner, at) => setOpen(inner, Boolean(open.get(index)?.includes(at))));
      });
    },
  };

  function reveal() {
    const target = byId(location.hash.slice(1));
    if (target?.hidden) choose({ text: "", within: "claim", wanted: [] });
    if (target?.matches(".claim")) setOpen(target, true);
    target?.scrollIntoView();
  }

  function arrive() {
    const state = history.state;
    if (!state) return reveal();
    for (const [name, part] of Object.entries(remembered)) part.set(state[name]);
    scrollTo(0, state.scroll);
  }

  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    const claim = event.target.closest(".claim > summary")?.parentElement;
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      travel(link.hash, reveal);
    } else if (claim && !link) {
      // The address names the claim that was opened last, so that it can be copied.
      event.preventDefault();
      setOpen(claim, !claim.open);
      if (claim.open || location.hash === `#${claim.id}`) history.replaceState(null, "", claim.open ? `#${claim.id}` : "#claims");
      remember();
    }
  });
  // The browser's own search also opens a claim.
  for (const claim of claims) claim.addEventListener("toggle", () => claim.open && setOpen(claim, true));
  search.addEventListener("input", filter);
  scope.addEventListener("change", filter);
  for (const button of verdicts) {
    button.addEventListener("click", () => {
      button.ariaPressed = String(button.ariaPressed !== "true");
      filter();
    });
  }
  for (const [id, open] of [["expand", true], ["collapse", false]]) {
    byId(id).addEventListener("click", () => {
      for (const claim of all(".claim:not([hidden])")) {
        setOpen(claim, open);
        for (const inner of all("details", claim)) setOpen(inner, open);
      }
    });
  }

  // Browsers limit how often an entry may be rewritten.
  let timer;
  for (const kind of ["scroll", "input", "click"]) {
    addEventListener(kind, () => {
      clearTimeout(timer);
      timer = setTimeout(remember, 400);
    });
  }
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    clearTimeout(timer);
    arrive();
  });
  filter();
  addEventListener("load", () => {
    arrive();
    if (document.querySelector("[data-packed]")) unpack().then(arrive);
  });
})();
