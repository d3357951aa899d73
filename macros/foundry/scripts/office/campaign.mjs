/** The page on which a GM takes the campaign out or brings one in, and chooses what runs the tavern. */

import { replacedCampaigns } from "../in_browser/drawer.mjs";
import { element } from "../markup.mjs";
import { Answers, button, fill } from "./parts.mjs";

const FIRST_KEPT = "The campaign that is here now is first kept on this page, and downloaded.";
const TAKE_OVER =
  "Run the tavern from this page? Every coin, debt, thing and game comes along. If it last ran in another browser, " +
  "a round in play is called off and refunded, and the history, NPCs' secrets, loaded dice and macros stay behind.";
const TO_PROMPT =
  "The prompt is a Python program on your computer. The campaign is downloaded as one file, for you to open there. " +
  "Nobody can play until the prompt is paired.";
const TO_BROWSER =
  "The prompt keeps its campaign. To bring that along, type /backup tavern.db there, and import the file here after the switch.";

export class CampaignPage {
  element = element("div", "page");
  #backends;
  #answers = new Answers();
  #picker = Object.assign(element("input", "picker"), { type: "file", accept: ".db,.json", hidden: true });
  #intro = element("p", "hint");
  #replaced = element("div", "replaced");
  #backUp = task("Download a backup", "The whole campaign as one file, which the prompt can open too. It has the secrets.", () =>
    this.#command("/backup"),
  );
  #export = task("Export the ledger", "Everyone's money, for a spreadsheet.", () => this.#command("/export ledger.csv"));
  #import = task("Import a file…", "Go on from a backup, or from a campaign of the prompt's.", () => this.#picker.click());
  #afresh = task("Start afresh…", "An empty campaign, with no players, money or games.", () =>
    this.#askToReplace("Start an empty campaign?", "Start afresh", null),
  );
  #takeOver = task("Take over…", "Run the tavern from this page instead.", () => this.askToTakeOver());
  #toPrompt = task("Switch to the prompt…", "Deal from gm-tools in a terminal, which can also read chat and logs.", () =>
    this.#askToSwitch(TO_PROMPT, () => this.#backends.switchToPrompt()),
  );
  #toBrowser = task("Switch to this browser…", "Play with no prompt and no pairing.", () =>
    this.#askToSwitch(TO_BROWSER, () => this.#backends.switchToBrowser()),
  );

  /** @param {import("../backends.mjs").Backends} backends */
  constructor(backends) {
    this.#backends = backends;
    this.#picker.addEventListener("change", () => {
      const [file] = this.#picker.files ?? [];
      this.#picker.value = "";
      if (file) this.#askToReplace(`Go on from ${file.name}?`, "Import", file);
    });
  }

  draw() {
    const { browser, usesPrompt } = this.#backends;
    const isOpen = browser.state === "open";
    const mayReplace = isOpen || (browser.state === "failed" && Boolean(browser.tavern));
    this.#intro.textContent = this.#introText();
    fill(this.element, [
      this.#intro,
      isOpen && this.#backUp,
      isOpen && this.#export,
      mayReplace && this.#import,
      mayReplace && this.#afresh,
      !usesPrompt && browser.state === "closed" && this.#takeOver,
      usesPrompt ? this.#toBrowser : this.#toPrompt,
      this.#answers.element,
      this.#replaced,
      this.#picker,
    ]);
    if (browser.state !== "loading") this.#listReplaced();
  }

  askToTakeOver() {
    this.#answers.ask(TAKE_OVER, "Take over", async () => {
      await this.#backends.browser.takeOver();
      return this.#backends.browser.trouble || this.#backends.news.join("\n") || "This page runs the tavern now.";
    });
  }

  #introText() {
    const { browser, usesPrompt } = this.#backends;
    if (usesPrompt) return "The gm-tools prompt runs this world's tavern, and keeps its campaign.";
    if (browser.state === "closed") return "This page does not run the tavern. Backups are made on the page that does.";
    return (
      browser.trouble ||
      "The campaign is kept in this browser. The world has a copy of its coins, debts, things and games, which " +
        "players could read, and from which another browser goes on by itself. No secret is in that copy."
    );
  }

  /** @param {string} line */
  #command(line) {
    this.#answers.run(async () => (await this.#backends.browser.tavern?.engine.command(line))?.notes.join("\n"));
  }

  /**
   * @param {string} question
   * @param {string} yes
   * @param {File | null} file
   */
  #askToReplace(question, yes, file) {
    this.#answers.ask(`${question} ${FIRST_KEPT}`, yes, async () => {
      await this.#backends.browser.replaceCampaign(file);
      return file ? `Play goes on from ${file.name}.` : "The campaign is empty now.";
    });
  }

  /**
   * @param {string} question
   * @param {() => Promise<void>} change
   */
  #askToSwitch(question, change) {
    this.#answers.ask(question, "Switch", async () => {
      this.#backends.dismissNews();
      await change();
      return this.#backends.news.join("\n");
    });
  }

  async #listReplaced() {
    const rows = (await replacedCampaigns()).map(({ at, name, content }) =>
      task("Download", `${name}, set aside on ${new Date(at).toLocaleString()}`, async () => {
        (await import("../../engine/engine.mjs")).download(name, content);
      }),
    );
    const heading = element("p", "hint", "These were replaced. To go back to one, download it and import it.");
    this.#replaced.replaceChildren(...(rows.length ? [heading, ...rows] : []));
  }
}

/**
 * @param {string} label
 * @param {string} about
 * @param {() => unknown} pressed
 */
function task(label, about, pressed) {
  return element("div", "task", button(label, pressed), element("span", "status", about));
}
