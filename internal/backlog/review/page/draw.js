// @ts-check

/** @param {string} className @param {string} [html] */
function fromMarkup(className, html = "") {
  const made = element("div", className);
  setMarkup(made, html);
  return made;
}

/** Draws a row's finding, some words, and a place for its decision. @param {Row} row @param {string} words */
const drawTags = (row, words) =>
  element("span", "tags", element("span", `finding ${row.finding}`, row.finding), element("span", "muted", words), element("span", "decision"));

/** @param {HTMLElement} parent @param {Decision} decision */
function showDecision(parent, decision) {
  Object.assign(find(".decision", parent), { className: `decision ${decision}`, textContent: decision === "undecided" ? "" : decision });
}

/** Draws a row for the list. Tab passes over it, since there can be thousands. @param {Row} row */
function drawEntry(row) {
  const entry = element("button", "entry", drawTags(row, `#${row.number}`), element("span", "title", row.title));
  entry.tabIndex = -1;
  return entry;
}

/** Draws the issue with the end of its thread. @param {Row} row */
function drawThread(row) {
  const posts = row.posts ?? [];
  const heading = posts.length < row.postCount ? `The last ${posts.length} of ${row.postCount} comments` : posts.length ? "Comments" : "No comments";
  const drawPost = (/** @type {Post} */ post) =>
    element("div", "post",
      element("div", "muted", [post.author, post.maintainer && "maintainer", post.date].filter(Boolean).join(" · ")),
      element("div", "body", post.body));
  return element("div", "thread", drawIssue(row), element("h2", "", heading), ...posts.map(drawPost));
}

/** Draws the finding, its evidence, and what approving it does. @param {Row} row */
function drawVerdict(row) {
  const links = (row.evidence ?? []).map(({ text, url }) =>
    Object.assign(element("a", "", text), url?.match(/^https?:/) ? { href: url, target: "_blank" } : {}));
  const verdict = element("div", "verdict",
    drawTags(row, [row.release && `in ${row.release}`, `rule ${row.rule}`].filter(Boolean).join(" · ")),
    fromMarkup("reason", row.reason),
    ...(row.change ? [element("p", "change", element("span", "muted", "The change: "), row.change)] : []),
    element("div", "evidence", ...links));
  if (row.doubt) verdict.append(fromMarkup("notice doubt", row.doubt));
  if (row.approval) {
    verdict.append(element("h2", "", "If you approve"), fromMarkup("comment", row.comment), element("p", "muted", `Then it is closed as ${row.closeAs}.`));
  }
  if (row.kept) verdict.append(element("h2", "", "The issue to keep"), drawIssue(row.kept));
  return verdict;
}

