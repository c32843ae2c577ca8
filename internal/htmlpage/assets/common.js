// @ts-check
"use strict";

/** @typedef {{number: number, title: string, body: string, opened: string, labels?: string[]}} Issue */

/** @param {string} selector @param {ParentNode} [parent] */
const find = (selector, parent = document) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/** What the program wrote for this page. It always has `issueURL`, which is empty if the repository is unknown. */
const data = JSON.parse(find("#data").textContent ?? "");

/** Returns a copy of a template's element. @param {string} selector */
const fromTemplate = (selector) =>
  /** @type {HTMLElement} */ (/** @type {HTMLTemplateElement} */ (find(selector)).content.firstElementChild?.cloneNode(true));

/** Makes an element. Strings become text, never markup. @param {string} tag @param {string} className @param {...(Node | string)} children */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * The one use of markup: the bot's own words, which the program rendered without raw HTML.
 * @param {HTMLElement} parent @param {string} html
 */
function setMarkup(parent, html) {
  parent.innerHTML = html;
  for (const link of parent.querySelectorAll("a")) link.target = "_blank";
}

/** @param {Issue} issue */
function drawIssue(issue) {
  const drawn = fromTemplate("#issue");
  find("a", drawn).textContent = `#${issue.number}`;
  if (data.issueURL) find("a", drawn).setAttribute("href", data.issueURL + issue.number);
  find(".title", drawn).textContent = issue.title;
  find(".about", drawn).textContent = `Opened ${issue.opened}` + (issue.labels ? ` · labelled ${issue.labels.join(", ")}` : "");
  const body = issue.body || "(no text)";
  const error = Math.max(0, body.search(/^.{0,40}(Error|panic): /m));
  const [text, fromError] = [find("pre", drawn), find("pre span", drawn)];
  text.prepend(body.slice(0, error));
  fromError.textContent = body.slice(error);
  // An issue form starts with boilerplate, so open the text at its first error, once it is on the page.
  queueMicrotask(() => (text.scrollTop = fromError.offsetTop - 8));
  return drawn;
}

/** Evens out letter case, white space and curly quotes. @param {string} text */
const normalise = (text) => text.toLowerCase().replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replace(/\s\s+|[^\S ]/g, " ");

/** Returns the text in the program's HTML, which has no other entities than these. @param {string} html */
const textOf = (html) =>
  html.replace(/<[^>]*>/g, "").replaceAll("&quot;", '"').replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

/**
 * A list of rows in #rows, narrowed by the fields of #filters. It draws a page at a time, and
 * #more draws the next. What it shows is kept in the tab's history, for Back and for a reload.
 * @template {Issue} Row
 */
class List {
  /** The rows that pass the filters. @type {Row[]} */
  selected = [];
  #form = /** @type {HTMLFormElement} */ (find("#filters"));
  #parent = find("#rows");
  /** @type {Map<Row, string>} */
  #searchable = new Map();

  /**
   * @param {object} options
   * @param {Row[]} options.rows
   * @param {number} options.pageSize
   * @param {Record<string, (row: Row) => (string | undefined)[]>} options.facets A row's values for each field but "text".
   * @param {(row: Row) => string} options.says The HTML of what the bot says of a row, for the search.
   * @param {(row: Row, term: string) => boolean} [options.hasTerm] Matches a page's own kinds of search term.
   * @param {(row: Row) => HTMLElement} options.draw
   * @param {() => void} options.onShow Called when other rows are selected.
   */
  constructor(options) {
    this.options = options;
    this.#form.addEventListener("input", () => this.show(this.matching()));
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("reset", (event) => {
      event.preventDefault();
      this.setFilters({});
    });
    find("#more").addEventListener("click", () => this.focus(this.#drawPage()));
  }

  /** Fills each menu that is not `data-fixed`, and shows what this entry of the history last showed. */
  start() {
    for (const [name, valuesOf] of Object.entries(this.options.facets)) {
      const field = this.field(name);
      if ("fixed" in field.dataset) continue;
      field.replaceChildren(field.children[0]);
      /** @type {Map<string, number>} */
      const counts = new Map();
      for (const value of this.options.rows.flatMap(valuesOf)) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
      for (const value of [...counts.keys()].sort()) field.append(new Option(`${value} (${counts.get(value)})`, value));
    }
    const { filters = {}, drawn = 0, sample } = history.state ?? {};
    this.#fill(filters);
    const rows = this.matching();
    this.show(sample ? sample.flatMap((/** @type {number} */ number) => rows.filter((row) => row.number === number)) : rows, !!sample);
    this.drawThrough(drawn - 1);
  }

  /** @param {string} name */
  field = (name) => /** @type {HTMLInputElement} */ (find(`[name=${name}]`, this.#form));

  /** Sets the filters that are named, and clears the others. @param {Record<string, string | undefined>} values */
  setFilters(values) {
    this.#fill(values);
    this.show(this.matching());
  }

  /** Returns the rows that pass the filters. One whose number is searched for comes first. */
  matching() {
    const chosen = Object.entries(this.options.facets)
      .map(([name, valuesOf]) => ({ value: this.field(name).value, valuesOf }))
      .filter(({ value }) => value);
    // A term is a word, or a phrase in quotes.
    const terms = [...normalise(this.field("text").value).matchAll(/"([^"]+)"(?= |$)|\S+/g)].map(([word, phrase]) => phrase ?? word);
    const tests = terms.map((term) => this.#testFor(term));
    const rows = this.options.rows.filter((row) =>
      chosen.every(({ value, valuesOf }) => valuesOf(row).includes(value)) && tests.every((test) => test(row)));
    const asked = Number(terms[0]?.replace("#", ""));
    return rows.sort((a, b) => Number(b.number === asked) - Number(a.number === asked));
  }

  /** @param {Row[]} rows */
  show(rows, isSample = false) {
    [this.selected, this.isSample] = [rows, isSample];
    this.#parent.replaceChildren();
    this.#drawPage();
    this.options.onShow();
  }

  /** Draws pages until the selected row at an index is there, and returns its element. @param {number} index */
  drawThrough(index) {
    while (this.#parent.childElementCount < Math.min(index + 1, this.selected.length)) this.#drawPage();
    return /** @type {HTMLElement | undefined} */ (this.#parent.children[index]);
  }

  /** Moves the focus to the selected row at an index, if there is one. @param {number} index */
  focus(index) {
    /** @type {HTMLElement | null | undefined} */ (this.drawThrough(index)?.querySelector("[tabindex]"))?.focus();
  }

  /** @param {Record<string, string | undefined>} values */
  #fill(values) {
    for (const name of [...Object.keys(this.options.facets), "text"]) this.field(name).value = values[name] ?? "";
  }

  /** Returns the index of the first row that it drew. */
  #drawPage() {
    const first = this.#parent.childElementCount;
    this.#parent.append(...this.selected.slice(first, first + this.options.pageSize).map(this.options.draw));
    const drawn = this.#parent.childElementCount;
    find("#more").hidden = drawn === this.selected.length;
    const sample = this.isSample ? this.selected.map((row) => row.number) : undefined;
    history.replaceState({ filters: Object.fromEntries(new FormData(this.#form)), drawn, sample }, "");
    return first;
  }

  /** A number, with or without "#", finds that issue and the rows that hold it whole. @param {string} term @returns {(row: Row) => boolean} */
  #testFor(term) {
    if (!/^#?\d+$/.test(term)) return (row) => this.options.hasTerm?.(row, term) || this.#textOf(row).includes(term);
    const whole = new RegExp(`(?<![\\w.])${term}(?!\\w|\\.\\d)`);
    return (row) => whole.test(this.#textOf(row));
  }

  /** @param {Row} row */
  #textOf(row) {
    let text = this.#searchable.get(row);
    if (text === undefined) {
      text = normalise([`#${row.number}`, row.title, ...(row.labels ?? []), row.body, textOf(this.options.says(row))].join(" "));
      this.#searchable.set(row, text);
    }
    return text;
  }
}

