/** Ends an install early. `section` is the part of the page that explains it, with `facts`. */
export class Stop extends Error {
  constructor(section, facts = {}) {
    super(section);
    this.section = section;
    this.facts = facts;
  }
}
