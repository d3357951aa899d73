/** A window of Foundry's round one element, which outlasts the window's frame, and so does any half-typed text in it. */

export class Frame extends foundry.applications.api.ApplicationV2 {
  holder;

  /** @param {HTMLElement} holder */
  constructor(holder) {
    super();
    this.holder = holder;
  }

  async reveal() {
    if (!this.rendered) await this.render({ force: true });
    if (this.minimized) await this.maximize();
    this.bringToFront();
  }

  /** @override */
  async _renderHTML() {
    return this.holder;
  }

  /**
   * @override
   * @param {HTMLElement} holder
   * @param {HTMLElement} content
   */
  _replaceHTML(holder, content) {
    if (holder.parentElement !== content) content.replaceChildren(holder);
  }
}
