// @ts-check
"use strict";

/**
 * @typedef {{number: number, title: string, body: string, cut?: boolean, opened: string, labels?: string[],
 *   class: string, resource: string, group: number, claims?: string[], comment: string, searchable?: string}} Issue
 * @typedef {{Number: number, Text: string}} Remark
 */

const PAGE_SIZE = 20;
const FILTERS = ["class", "resource", "claim", "text"];

/** @param {string} selector @param {ParentNode} [parent] */
const find = (selector, parent = document) => /** @type {HTMLElement} */ (parent.querySelector(selector));
/** @param {string} name */
const filter = (name) => /** @type {HTMLInputElement} */ (find(`#filters [name=${name}]`));

/** @type {{issueURL: string, issues: Issue[], remarks: Record<string, Remark[] | null>}} */
const data = JSON.parse(find("#data").textContent ?? "");
data.issues.reverse();

/** The issues that pass the filters. Only a page of them is drawn at a time. @type {Issue[]} */
let selected = [];

/** @param {string} name @param {string[]} values */
function addOptions(name, values) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const value of values.filter(Boolean)) counts.set(value, (counts.get(value) ?? 0) + 1);
  for (const value of [...counts.keys()].sort()) filter(name).append(new Option(`${value} (${counts.get(value)})`, value));
}

/**
 * "#12" finds that issue and the comments that name it, and "group:12" its duplicates.
 * @param {Issue} issue @param {string} word
 */
function hasWord(issue, word) {
  if (/^group:\d+$/.test(word)) return `group:${issue.group}` === word;
  if (/^#\d+$/.test(word)) return `#${issue.number}` === word || new RegExp(`${word}\\b`).test(issue.comment);
  issue.searchable ??= [issue.title, issue.body, issue.comment.replace(/<[^>]*>/g, "")].join("\n").toLowerCase();
  return issue.searchable.includes(word);
}

function matching() {
  const [bugClass, resource, claim, text] = FILTERS.map((name) => filter(name).value);
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const issues = data.issues.filter((issue) =>
    (!bugClass || issue.class === bugClass) && (!resource || issue.resource === resource) &&
    (!claim || issue.claims?.includes(claim)) && words.every((word) => hasWord(issue, word)));
  /** @param {Issue} issue */
  const asked = (issue) => Number(words[0] === `#${issue.number}`);
  return issues.sort((a, b) => asked(b) - asked(a));
}

/** @param {Issue} issue */
function draw(issue) {
  const article = /** @type {DocumentFragment} */ (/** @type {HTMLTemplateElement} */ (find("#issue")).content.cloneNode(true));
  const link = find("a", article);
  link.textContent = `#${issue.number}`;
  if (data.issueURL) link.setAttribute("href", data.issueURL + issue.number);
  find(".title", article).textContent = issue.title;
  find(".about", article).textContent = `Opened ${issue.opened}` + (issue.labels ? ` · labelled ${issue.labels.join(", ")}` : "");
  const body = (issue.body || "(no text)") + (issue.cut ? "\n\n[The rest is not on this page.]" : "");
  const error = Math.max(0, body.search(/^.{0,40}(Error|panic): /m));
  find("pre", article).prepend(body.slice(0, error));
  find("pre span", article).textContent = body.slice(error);
  const comment = find(".comment", article);
  // The one use of markup: the bot's own comment, rendered without raw HTML.
  comment.innerHTML = issue.comment || "The bot stays silent.";
  comment.classList.toggle("silent", !issue.comment);
  return article;
}

function showMore() {
  const list = find("#issues");
  for (const issue of selected.slice(list.childElementCount, list.childElementCount + PAGE_SIZE)) {
    list.append(draw(issue));
    // An issue form starts with boilerplate, so open its text at the first error.
    find("article:last-child pre").scrollTop = find("article:last-child pre span").offsetTop - 8;
  }
  find("#more").hidden = list.childElementCount === selected.length;
}

/** @param {Issue[]} issues @param {string} status */
function show(issues, status) {
  selected = issues;
  find("#status").textContent = status;
  find("#issues").replaceChildren();
  showMore();
}

function applyFilters() {
  const issues = matching();
  show(issues, `${issues.length} of ${data.issues.length} issues`);
}

function showSample() {
  const pool = matching();
  const total = pool.length;
  const sample = [];
  while (sample.length < PAGE_SIZE && pool.length) sample.push(...pool.splice(Math.floor(Math.random() * pool.length), 1));
  show(sample, `A random ${sample.length} of ${total} issues`);
}

/** @param {Record<string, string | undefined>} values */
function setFilters(values) {
  for (const name of FILTERS) filter(name).value = values[name] ?? "";
  applyFilters();
}

/** @param {HTMLElement} details */
function listRemarks(details) {
  const list = details.appendChild(document.createElement("ul"));
  for (const remark of data.remarks[details.dataset.remarks ?? ""] ?? []) {
    const button = document.createElement("button");
    button.textContent = button.dataset.text = `#${remark.Number}`;
    list.appendChild(document.createElement("li")).append(button, `: ${remark.Text}`);
  }
}

addOptions("class", data.issues.map((issue) => issue.class));
addOptions("resource", data.issues.map((issue) => issue.resource));
addOptions("claim", data.issues.flatMap((issue) => issue.claims ?? []));

find("#filters").addEventListener("input", applyFilters);
find("#filters").addEventListener("submit", (event) => event.preventDefault());
find("#filters").addEventListener("reset", () => setFilters({}));
find("#sample").addEventListener("click", showSample);
find("#more").addEventListener("click", showMore);
find(".columns").addEventListener("click", (event) => {
  const button = /** @type {HTMLElement} */ (event.target).closest("button");
  if (!button) return;
  setFilters(button.dataset);
  find("#review").scrollIntoView();
});
for (const details of document.querySelectorAll("details[data-remarks]")) {
  details.addEventListener("toggle", () => listRemarks(/** @type {HTMLElement} */ (details)), { once: true });
}
applyFilters();
