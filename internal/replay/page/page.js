// @ts-check

/**
 * @typedef {Issue & {class: string, resource: string, group: number, claims?: string[], comment: string}} Outcome
 * @typedef {{Number: number, Text: string}} Remark
 */

const PAGE_SIZE = 20;

const list = new List({
  rows: /** @type {Outcome[]} */ (data.issues).reverse(),
  pageSize: PAGE_SIZE,
  facets: { class: (row) => [row.class], resource: (row) => [row.resource], claim: (row) => row.claims ?? [] },
  // Every comment has the line about commands, so a search leaves it out.
  says: (row) => row.comment.replace(/^.*\/triage help.*$/m, ""),
  // "group:12" finds the duplicates of #12.
  hasTerm: (row, term) => term === `group:${row.group}`,
  draw(row) {
    const comment = element("div", row.comment ? "comment" : "comment silent");
    setMarkup(comment, row.comment || "The bot stays silent.");
    return element("article", "", drawIssue(row), comment);
  },
  onShow() {
    const count = list.selected.length;
    find("#status").textContent = list.isSample ? `A random ${count} of ${list.matching().length} issues` : `${count} of ${data.issues.length} issues`;
  },
});

function showSample() {
  const pool = list.matching();
  const sample = [];
  while (sample.length < PAGE_SIZE && pool.length) sample.push(...pool.splice(Math.floor(Math.random() * pool.length), 1));
  list.show(sample, true);
}

/** @param {HTMLElement} details */
function listRemarks(details) {
  const items = details.appendChild(element("ul", ""));
  for (const remark of /** @type {Remark[]} */ (data.remarks[details.dataset.remarks ?? ""] ?? [])) {
    const button = element("button", "", `#${remark.Number}`);
    button.dataset.text = `#${remark.Number}`;
    items.append(element("li", "", button, `: ${remark.Text}`));
  }
}

find("#sample").addEventListener("click", showSample);
find(".columns").addEventListener("click", (event) => {
  const button = /** @type {HTMLElement} */ (event.target).closest("button");
  if (!button) return;
  list.setFilters(button.dataset);
  list.focus(0);
  find("#review").scrollIntoView();
});
for (const details of document.querySelectorAll("details[data-remarks]")) {
  details.addEventListener("toggle", () => listRemarks(/** @type {HTMLElement} */ (details)), { once: true });
}
list.start();
