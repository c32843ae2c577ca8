// @ts-check

/**
 * A finding, or without `approval` a lead. It mirrors `row` in review.go.
 * @typedef {Issue & {
 *   finding: string, rule: string, resource?: string, release?: string, reason: string, change?: string, doubt?: string,
 *   evidence?: {text: string, url?: string}[], posts?: Post[], postCount: number, kept?: Issue,
 *   comment?: string, closeAs?: string, id?: string, approval?: object,
 * }} Row
 * @typedef {{author: string, maintainer?: boolean, date: string, body: string}} Post
 * @typedef {"approved" | "skipped" | "undecided"} Decision
 */

/** The decisions on the findings. Each is an item of the browser's storage, so two tabs lose none. */
class Decisions {
  /** @type {Map<Row, Decision>} */
  #made = new Map();
  #rows;

  /** @param {Row[]} rows @param {() => void} onChangeElsewhere */
  constructor(rows, onChangeElsewhere) {
    this.#rows = rows;
    this.#load();
    addEventListener("storage", () => {
      this.#load();
      onChangeElsewhere();
    });
  }

  /** @param {Row} row @returns {Decision} */
  of = (row) => this.#made.get(row) ?? "undecided";

  /** @param {Decision} decision */
  rowsThatAre = (decision) => this.#rows.filter((row) => this.of(row) === decision);

  /** @param {Row} row @param {Decision} decision */
  set(row, decision) {
    this.#made.set(row, decision);
    this.#withStorage((storage) => (decision === "undecided" ? storage.removeItem(this.#key(row)) : storage.setItem(this.#key(row), decision)));
  }

  /** Saves the approved rows, whatever the filters show. */
  download() {
    const rows = this.rowsThatAre("approved").map((row) => row.approval);
    const text = JSON.stringify({ ...data.approvals, count: rows.length, rows }, null, 2) + "\n";
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: "approvals.json" }).click();
  }

  /** @param {Row} row */
  #key = (row) => `tftriage ${data.issueURL} ${row.id}`;

  #load() {
    this.#withStorage((storage) => {
      for (const row of this.#rows) {
        const stored = storage.getItem(this.#key(row));
        this.#made.set(row, stored === "approved" || stored === "skipped" ? stored : "undecided");
      }
    });
  }

  /** Storage can be full, or switched off. @param {(storage: Storage) => void} use */
  #withStorage(use) {
    try {
      use(localStorage);
    } catch {
      find("#forgetful").hidden = false;
    }
  }
}

