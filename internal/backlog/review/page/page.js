// @ts-check

const decisions = new Decisions(data.findings, () => {
  for (const [i, entry] of [...find("#rows").children].entries()) showDecision(/** @type {HTMLElement} */ (entry), decisions.of(list.selected[i]));
  showCurrent();
});

/** The index, among the rows that pass the filters, of the one under review. */
let current = 0;
/** The decisions made since the page was opened, with what each replaced. @type {{row: Row, before: Decision}[]} */
const undoable = [];

/** @type {List<Row>} */
const list = new List({
  rows: [],
  pageSize: 100,
  facets: {
    finding: (row) => [row.finding], rule: (row) => [row.rule], label: (row) => row.labels ?? [],
    resource: (row) => [row.resource], decision: (row) => [decisions.of(row)],
  },
  says: (row) => [row.reason, row.change, row.doubt, row.comment].join(" "),
  draw(row) {
    const entry = drawEntry(row);
    showDecision(entry, decisions.of(row));
    entry.addEventListener("click", () => goTo(list.selected.indexOf(row)));
    return entry;
  },
  onShow() {
    // Work goes on at the first undecided row. A search starts at its best match.
    current = list.field("text").value ? 0 : Math.max(0, list.selected.findIndex((row) => decisions.of(row) === "undecided"));
    showCurrent();
  },
});

/** @param {string} key */
const buttonFor = (key) => /** @type {HTMLButtonElement} */ (find(`[data-key=${key}]`));

function showCurrent() {
  const row = list.selected[current];
  const detail = find("#detail");
  find(".entry[aria-current]")?.removeAttribute("aria-current");
  if (row) {
    detail.replaceChildren(drawThread(row), drawVerdict(row));
    detail.scrollTop = 0;
    const entry = /** @type {HTMLElement} */ (list.drawThrough(current));
    entry.setAttribute("aria-current", "true");
    for (const parent of [entry, detail]) showDecision(parent, decisions.of(row));
    // scrollIntoView would move the whole page on a phone.
    const [aside, top] = [find("aside"), entry.offsetHeight * current];
    aside.scrollTop = Math.min(top, Math.max(aside.scrollTop, top + 2 * entry.offsetHeight - aside.clientHeight));
  } else {
    detail.replaceChildren(element("p", "muted", list.options.rows.length ? "No issue passes these filters." : "There are none."));
  }
  const decided = row && list.selected.every((other) => decisions.of(other) !== "undecided");
  find("#status").textContent = row ? `${current + 1} of ${list.selected.length}${decided ? " · all decided" : ""}` : "";
  const usable = { k: current > 0, j: current + 1 < list.selected.length, u: undoable.length > 0, s: !!row?.approval, a: !!row?.approval };
  for (const [key, isUsable] of Object.entries(usable)) buttonFor(key).disabled = !isUsable;
  showProgress();
}

function showProgress() {
  const [approved, skipped] = [decisions.rowsThatAre("approved").length, decisions.rowsThatAre("skipped").length];
  find("#totals").textContent = `${approved} approved · ${skipped} skipped · ${data.findings.length - approved - skipped} to go`;
  for (const [name, count] of Object.entries({ approved, skipped })) find(`.track .${name}`).style.width = `${(100 * count) / (data.findings.length || 1)}%`;
  /** @type {HTMLButtonElement} */ (find("#download")).disabled = !approved || !data.issueURL;
}

/** @param {number} index */
function goTo(index) {
  current = Math.max(0, Math.min(index, list.selected.length - 1));
  showCurrent();
  const panel = find("#current");
  if (!find("#actions").contains(document.activeElement)) panel.focus({ preventScroll: true });
  if (panel.getBoundingClientRect().top < 0) panel.scrollIntoView();
}

/** @param {Decision} decision */
function decide(decision) {
  const row = list.selected[current];
  undoable.push({ row, before: decisions.of(row) });
  decisions.set(row, decision);
  showDecision(find(".entry[aria-current]"), decision);
  goTo(current + 1);
}

/** Takes the last decision back, and shows its row. */
function undo() {
  const last = undoable.pop();
  if (!last) return;
  decisions.set(last.row, last.before);
  if (!list.selected.includes(last.row)) list.setFilters({});
  goTo(list.selected.indexOf(last.row));
}

/** The address says which list is shown, so Back returns to the other with its filters. */
function showList() {
  const name = location.hash === "#leads" ? "leads" : "findings";
  document.body.dataset.list = name;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = String(link.getAttribute("href") === `#${name}`);
  list.options.rows = data[name];
  list.start();
}

const actions = { k: () => goTo(current - 1), j: () => goTo(current + 1), u: undo, s: () => decide("skipped"), a: () => decide("approved") };
for (const [key, act] of Object.entries(actions)) buttonFor(key).addEventListener("click", act);

// In a drop-down list, letters pick an option. After a choice by any other means, they are for the review again.
/** @type {"pointer" | "letter" | "other key"} */
let lastInput = "other key";
/** The list that has the focus, if its choice is made. @type {Element | null} */
let settled = null;
find("#filters").addEventListener("pointerdown", () => (lastInput = "pointer"));
find("#filters").addEventListener("keydown", (event) => (lastInput = /^\S$/.test(event.key) ? "letter" : "other key"));
find("#filters").addEventListener("focusout", () => (settled = null));
find("#filters").addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement)) return;
  if (lastInput === "pointer") find("#current").focus({ preventScroll: true });
  // The focus stays, since the next arrow key goes to the next option.
  if (lastInput === "other key") settled = target;
});

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase().replace(/^n$/, "j");
  const field = /** @type {HTMLElement} */ (event.target).closest("input, select");
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (field && (field !== settled || key === "escape")) {
    // In a field, letters are text. Enter and Escape leave it.
    if (key !== "escape" && !(key === "enter" && field.matches("input"))) return;
    goTo(current);
  } else if (key === "/") {
    list.field("text").focus();
  } else if (Object.hasOwn(actions, key)) {
    // A held key moves on, but never decides on rows that nobody saw.
    if (buttonFor(key).checkVisibility() && (!event.repeat || "jk".includes(key))) buttonFor(key).click();
  } else {
    return;
  }
  event.preventDefault();
});

find("#download").addEventListener("click", () => {
  decisions.download();
  find("#saved").hidden = false;
});
addEventListener("hashchange", showList);
showList();
