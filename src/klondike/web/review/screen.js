// The review on its own board. It fills in while the coach is still thinking.

import { askCoach, mayLook, showAssisted, waitText } from "../coach/asking.js";
import { replayScreen } from "../coach/replay.js";
import { habitLink, Study } from "../coach/study.js";
import { paragraphs, said } from "../coach/words.js";
import { keyName } from "../commands.js";
import { button, iconButton } from "../dialog.js";
import { fill, h } from "../dom.js";
import { rulesName, t } from "../i18n.js";
import { explain } from "../trouble.js";
import { chanceGraph } from "./graph.js";
import { playOn } from "./play-on.js";
import { watchShortest } from "./shortest.js";

/** @import { Session, State } from "../types.js" */
/** @import { GameName, Place, Review } from "./types.js" */

/** @type {ReviewScreen | null} */
let open = null;

/** @type {(game: Place, state: State) => boolean} An earlier game of the deal has the same cards. */
const isOnTable = ({ uid, deal }, state) =>
  uid === state.uid || (deal !== null && deal === state.deal);

/** @param {GameName} game */
export const gameName = ({ words, rules }) => `${said(words)} · ${rulesName(rules)}`;

class ReviewScreen {
  /** @type {Review | null} */
  review = null;
  thinking = false;

  graph = chanceGraph((moment) => this.goTo(moment));
  heading = h("div", { role: "status" });
  story = h("div", { class: "review-moment", "aria-live": "polite" });
  figures = h("div");
  peek = h("input", { type: "checkbox", id: "review-peek", onchange: () => this.showMoment() });
  back = button("", () => this.playOn(), { class: "primary", "data-go-back": true });
  backNote = h("p", { class: "note" });
  name = h("p", { class: "note review-name", "data-game-name": true });

  /**
   * @param {Session} session
   * @param {Place} place
   */
  constructor(session, place) {
    this.session = session;
    this.place = place;
    this.revision = session.state.revision;
    this.study = new Study("review", t("review.title"), () => {
      if (open !== this) return;
      open = null;
      if (this.thinking) session.request("coach/review/cancel").catch(() => {});
    });
    this.study.dialog.keep(place);
    const { dialog, panel } = this.study;
    dialog.element.addEventListener("keydown", (event) => this.onKey(event));
    this.marked = [-1, 1].map((way) =>
      button(t(way < 0 ? "review.earlier" : "review.later"), () => this.jump(way), {
        "data-jump": way,
        "aria-label": t(way < 0 ? "review.earlier-mark" : "review.later-mark"),
      }),
    );
    const steps = h(
      "div",
      { class: "study-buttons review-steps" },
      this.marked[0],
      iconButton("previous", t("playback.previous"), () => this.goTo(this.moment - 1)),
      iconButton("next", t("playback.next"), () => this.goTo(this.moment + 1)),
      this.marked[1],
    );
    this.rest = h(
      "div",
      { class: "review-body", hidden: true },
      steps,
      this.story,
      h("div", { class: "study-buttons" }, this.back),
      this.backNote,
      this.graph.element,
      this.figures,
      h("label", { class: "switch" }, this.peek, h("span", {}, t("review.peek"))),
      h("details", { class: "note" }, h("summary", {}, t("review.how")), t("review.how-text")),
    );
    dialog.element.querySelector("h2")?.after(this.name);
    fill(panel, this.heading, this.rest);
  }

  /** Until the player chooses one, the review does. */
  get moment() {
    const { review, place } = this;
    return Math.min(place.moment ?? review?.opening ?? 0, (review?.moments.length ?? 1) - 1);
  }

  /** @param {number} moment */
  goTo(moment) {
    this.place.moment = Math.max(moment, 0);
    this.study.dialog.keep(this.place);
    this.showMoment();
  }

  playOn() {
    const { session, review, revision, place } = this;
    const resume = review?.moments[this.moment].resume ?? null;
    if (review && resume !== null) playOn(session, review, resume, revision, place.earlier);
  }

  /** @param {number} way -1 or 1 */
  nextMarked(way) {
    const all = this.review?.moments.flatMap(({ mark }, at) => (mark ? [at] : [])) ?? [];
    return way < 0 ? all.findLast((at) => at < this.moment) : all.find((at) => at > this.moment);
  }

  /** @param {number} way */
  jump(way) {
    this.goTo(this.nextMarked(way) ?? this.moment);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: () => this.goTo(this.moment - 1),
      ArrowRight: () => this.goTo(this.moment + 1),
      "Shift+ArrowLeft": () => this.jump(-1),
      "Shift+ArrowRight": () => this.jump(1),
      F: () => this.peek.click(),
    };
    const action = keys[keyName(event)];
    if (!action || !this.review) return;
    event.preventDefault();
    action();
  }

  showMoment() {
    const { review, moment, study } = this;
    if (!review) return;
    const { name, story, played, better, faulty, habit, resume, knot, talon } =
      review.moments[moment];
    const view = structuredClone(review.views[moment]);
    // A knot's cards show where they lie, whatever the switch says.
    for (const [column, cards] of Object.entries(review.hidden)) {
      const pile = view.piles[column];
      const shown = (/** @type {string} */ card) => this.peek.checked || knot?.includes(card);
      pile.peek = cards.slice(0, pile.down).map((card) => (shown(card) ? card : null));
    }
    study.show({ view, talon });
    if (knot) study.markCards(knot);
    if (faulty) study.mark(played, "bad");
    else if (played.length && !knot) study.board.marks.move(played[0]);
    if (better.length) study.mark(better, "good");

    this.graph.show(review, moment);
    const told = h(
      "div",
      {},
      h("p", { class: "note", "data-moment": moment }, said(name)),
      ...paragraphs(story),
      habit && habitLink(habit),
    );
    if (told.textContent !== this.story.textContent) fill(this.story, told);
    // Not `disabled`, which would drop the keyboard's focus at the last marked moment.
    for (const [index, way] of [-1, 1].entries()) {
      this.marked[index].ariaDisabled = this.nextMarked(way) === undefined ? "true" : null;
    }
    const isLast = resume === review.moments.length - 1;
    const number = (resume ?? 0) + 1;
    this.back.textContent = t(isLast ? "review.play-on" : "review.back", { number });
    this.back.hidden = this.backNote.hidden = resume === null;
  }

  /** @param {Review} review a finished one */
  offers({ game, finding, replay }) {
    const { session, place } = this;
    const [payout, earlier] = [t("coach.payout.show"), { ...place, moment: null, earlier: true }];
    return [
      finding === "won" &&
        button(t("review.shortest"), () => watchShortest(session, game.uid), {
          "data-offer": "shortest",
        }),
      replay &&
        button(payout, () => replayScreen("payout", payout).play(replay), {
          "data-offer": "payout",
        }),
      finding === "undecided" &&
        button(t("review.longer"), () => this.look(true), { "data-longer": true }),
      game.has_earlier &&
        button(t("review.earlier-attempt"), () => openReview(session, earlier), {
          "data-offer": "earlier",
        }),
    ];
  }

  /** @param {Review} review */
  show(review) {
    this.review = review;
    const { game, finding, headline, summary, payouts } = review;
    this.tell(said(headline), { class: "study-headline", "data-finding": finding });
    this.name.textContent = gameName(game);
    if (this.thinking) fill(this.figures, h("p", {}, t("review.judging")));
    else {
      const lines = [summary, payouts].map((words) => words && h("p", {}, said(words)));
      fill(this.figures, ...lines, h("div", { class: "study-buttons" }, ...this.offers(review)));
    }
    this.backNote.textContent = t(game.in_play ? "review.back-note" : "review.practice-note");
    this.rest.hidden = false;
    this.showMoment();
    if (isOnTable(game, this.session.state)) showAssisted(this.session);
  }

  /**
   * @param {import("../coach/asking.js").Wait} wait
   * @param {Pick<Review, "game"> & import("../coach/study.js").Scene} soFar
   */
  showWaiting(wait, { game, view }) {
    this.tell(waitText(wait));
    if (this.name.textContent) return;
    this.name.textContent = gameName(game);
    this.study.show({ view });
  }

  /** @param {string} text */
  tell(text, attributes = {}) {
    if (this.heading.textContent !== text) fill(this.heading, h("p", attributes, text));
  }

  /** @param {boolean} longer */
  async look(longer) {
    const { session, place, revision, study } = this;
    this.thinking = true;
    study.panel.ariaBusy = "true";
    fill(this.figures);
    this.tell(waitText("thinking"));
    try {
      const found = await askCoach(
        session,
        "review",
        { uid: place.uid, earlier: place.earlier, revision, longer },
        () => study.isOpen,
        (wait, soFar) => (soFar.views ? this.show(soFar) : this.showWaiting(wait, soFar)),
      );
      this.thinking = false;
      if (!found) return study.dialog.close();
      this.show(found);
    } catch (error) {
      this.thinking = false;
      fill(this.figures);
      this.tell(explain(error));
      this.heading.append(button(t("review.retry"), () => this.look(longer)));
    }
    study.panel.ariaBusy = "false";
  }
}

/** @type {(session: Session, game: Place) => Promise<void>} On the table, or stored. */
export async function openReview(session, game) {
  const { uid, deal, moment = null, earlier = false } = game;
  if (isOnTable(game, session.state) && !(await mayLook(session))) return;
  closeReview();
  open = new ReviewScreen(session, { uid, deal, moment, earlier });
  await open.look(false);
}

export const closeReview = () => open?.study.dialog.close();
