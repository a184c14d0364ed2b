// Play along: hints for a game with real cards or in another app, named as they turn up.

import { takeInput } from "../board/input.js";
import { cardName, cardSign, pileName, UNKNOWN } from "../board/names.js";
import { said } from "../coach/words.js";
import { button, confirm, iconButton } from "../dialog.js";
import { setAttributes } from "../dom.js";
import { rulesName, t } from "../i18n.js";
import { announce, toast } from "../messages.js";
import { RequestError } from "../session.js";
import { faultText } from "./deal-text.js";
import { Palette } from "./palette.js";
import { askForRules } from "./rules-form.js";
import { enable, openScreen, placesOf } from "./screen.js";

/** @import { Rules, Session, View } from "../types.js" */
/** @import { Slot } from "./screen.js" */

/**
 * @typedef {object} Shown
 * @property {number} stamp changes whenever the game does
 * @property {Rules} rules
 * @property {View} view
 * @property {Record<string, number>} left
 * @property {Record<string, string[]>} piles every card, the stock from its next one
 * @property {Slot | null} awaited the card to be named
 * @property {boolean} may_skip
 * @property {string[]} legal
 * @property {boolean} won
 * @property {boolean} stuck
 * @property {boolean} has_moved
 * @property {boolean} can_undo
 * @property {string | null} redo the entry that was last undone
 */

/** No hand moves real cards in fewer milliseconds, so a second Done that is a double tap. */
const QUICKEST_MOVE = 600;

/** @param {Shown} shown */
const mayReplace = async ({ has_moved, won }) =>
  !has_moved || won || confirm(t("along.replace"), t("along.replace-text"), t("along.new"));

/** @param {Shown} shown */
function question({ awaited, view }) {
  if (!awaited) return "";
  const { pile, place } = awaited;
  if (pile !== "w" || view.fan < 2) return t("along.which", { pile: pileName(pile, view) });
  const number = place - (view.piles.w.up.length - view.fan) + 1;
  return t(number < view.fan ? "along.which-drawn" : "along.which-top", { number });
}

/**
 * Where a card is, for someone who will look for it among real ones.
 * @type {(shown: Shown, slot: Slot) => string}
 */
function whereText({ piles, view }, { pile, place }) {
  const card = piles[pile][place] === UNKNOWN ? cardName(UNKNOWN) : cardSign(piles[pile][place]);
  const number = pile === "stock" ? place + 1 : piles[pile].length - place;
  const kind = pile === "stock" || pile === "w" ? "talon" : "table";
  return t(`along.lies-${kind}`, { card, pile: pileName(pile, view), number });
}

/**
 * @param {Session} session
 * @param {object} [draft] the editor's position. Without one, the last game goes on
 * @param {() => unknown} [beforeOpening]
 */
export async function playAlong(session, draft, beforeOpening) {
  const { read, request } = session;
  /** @type {Shown} */
  let shown = await read("along/state");
  if (draft) {
    if (!(await mayReplace(shown))) return;
    shown = await request("along/start", { stamp: shown.stamp, draft });
  }
  await beforeOpening?.();
  // The coach gets ready while the first cards are entered.
  request("coach/prepare").catch(() => {});
  const screen = openScreen(session, "along");
  const { board, inOrder, rules, status, note, say } = screen;
  let advised = "";
  let followedAt = -QUICKEST_MOVE;
  /** @type {Slot | "choosing" | null} The card whose name is being put right. */
  let fixing = null;
  /** @type {Slot | null} Where the grey card that was tapped lies. The question stays open. */
  let pointedAt = null;

  /**
   * @param {string} name
   * @param {Record<string, unknown>} [fields]
   */
  async function change(name, fields) {
    try {
      shown = await request(`along/${name}`, { stamp: shown.stamp, ...fields });
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (error.code === "deal") return say(t("along.cannot-rename"), faultText(error.details));
      if (error.code !== "stale") throw error;
      shown = await read("along/state");
      toast(t("along.stale"));
    }
    fix(null);
  }

  /** @param {typeof fixing} slot */
  function fix(slot) {
    [fixing, pointedAt] = [slot, null];
    draw();
  }

  /** @param {string} card */
  async function onCard(card) {
    const isFree = card === UNKNOWN || shown.left[card] > 0;
    const places = placesOf(card, shown.piles);
    if (fixing && fixing !== "choosing") return rename(fixing, card, isFree ? [] : places);
    if (fixing) return places.length && card !== UNKNOWN && fix(places[0]);
    if (!isFree) {
      pointedAt = places[0];
      return draw();
    }
    if (card === UNKNOWN ? !shown.may_skip : !shown.awaited) return;
    announce(cardName(card));
    await enter(`=${card}`);
  }

  /** @type {(slot: Slot, card: string, usedAt: Slot[]) => Promise<unknown>} */
  async function rename(slot, card, usedAt) {
    if (shown.piles[slot.pile][slot.place] === card) {
      // With two packs, its twin may be the one that was meant.
      const at = usedAt.findIndex(({ pile, place }) => pile === slot.pile && place === slot.place);
      return fix(usedAt[at + 1] ?? null);
    }
    const swap = () => confirm(t("along.swap"), whereText(shown, usedAt[0]), t("along.swap-yes"));
    if (!usedAt.length || (await swap())) await enter(`${slot.pile}:${slot.place}=${card}`);
  }

  function follow() {
    const [moves, { stamp }, now] = [advised, shown, performance.now()];
    if (!moves || now - followedAt < QUICKEST_MOVE) return;
    followedAt = now;
    inOrder(() => shown.stamp === stamp && enter(moves));
  }

  async function startAnew() {
    const { stamp, rules } = shown;
    if (await mayReplace(shown)) inOrder(() => change("start", { stamp, rules }));
  }

  const enter = (/** @type {string} */ entry) => change("enter", { entry });
  const pick = (/** @type {string} */ card) => inOrder(() => onCard(card));
  const undo = () => inOrder(() => shown.can_undo && change("undo"));
  const redo = () => inOrder(() => shown.redo && enter(shown.redo));
  const toggleFixing = () => inOrder(() => fix(fixing ? null : (pointedAt ?? "choosing")));
  const changeRules = () =>
    shown.has_moved ||
    askForRules(shown.rules, (rules) => inOrder(() => change("rules", { rules })));

  const skip = button("", () => pick(UNKNOWN), { "data-tool": "skip" });
  const retry = button(t("coach.hint"), advise, { "data-tool": "hint" });
  const palette = new Palette(screen.element, pick, skip);
  // These never move or hide, so a second tap cannot land on something else.
  const tools = {
    new: iconButton("new", t("along.new"), startAnew),
    undo: iconButton("undo", t("editor.undo"), undo),
    redo: iconButton("redo", t("along.redo"), redo),
    fix: button("", toggleFixing),
    follow: button(t("along.done"), follow, { class: "primary" }),
  };
  for (const [name, element] of Object.entries(tools)) element.dataset.tool = name;

  async function advise() {
    const asked = shown;
    const isWanted = () => screen.element.isConnected && shown === asked && !fixing;
    retry.hidden = true;
    say(t("coach.thinking"));
    const answer = await screen.think("along", { stamp: asked.stamp }, isWanted);
    if (!isWanted()) return;
    retry.hidden = !!answer;
    if (!answer) return void inOrder(catchUp);
    const { advice } = answer;
    if (!advice) return say(t("along.no-way"));
    const remarks = [advice.note, advice.prospect].filter(Boolean).map((words) => said(words));
    say(said(advice.words), [...remarks, t("along.other-move")].join("\n"));
    advised = advice.next.join(" ");
    board.marks.move(advice.next[0], { arrow: true });
    setAttributes(tools.follow, { "data-hint": advice.next[0], "aria-disabled": null });
  }

  /** Another window may have gone on with the game. */
  async function catchUp() {
    const stored = await read("along/state");
    if (stored.stamp === shown.stamp) return;
    shown = stored;
    fix(null);
  }

  function draw() {
    const { view, awaited, left, won, stuck, has_moved } = shown;
    const hadFocus = screen.element.querySelector(":focus");
    const wrong = fixing === "choosing" ? null : fixing;
    advised = "";
    board.draw(view);
    board.marks.clear();
    palette.show(left);
    palette.element.hidden = !(awaited || fixing);
    screen.element.classList.toggle("naming", !palette.element.hidden);
    rules.textContent = rulesName(shown.rules);
    enable(rules, !has_moved);
    enable(tools.undo, shown.can_undo);
    enable(tools.redo, shown.redo);
    tools.fix.textContent = t(fixing ? "cancel" : "along.fix");
    skip.textContent = t(wrong ? "editor.unknown-card" : "along.skip");
    skip.hidden = fixing ? !wrong : !shown.may_skip;
    retry.hidden = true;
    setAttributes(tools.follow, { "data-hint": null, "aria-disabled": "true" });
    if (hadFocus && !hadFocus.clientWidth) tools.follow.focus();
    const marked = fixing ? wrong : awaited;
    if (marked) screen.mark(marked, wrong ? "bad" : undefined);
    if (pointedAt) screen.mark(pointedAt, "bad");
    if (wrong) say(whereText(shown, wrong), t("along.fix-how"));
    else if (fixing) say(t("along.fix-which"));
    else if (pointedAt) say(question(shown), `${whereText(shown, pointedAt)} ${t("along.grey")}`);
    else if (awaited) say(question(shown), has_moved ? "" : t("along.intro"));
    else if (won || stuck) say(t(won ? "along.won" : "along.stuck"));
    else advise();
  }

  /** @type {(pile: string, place: number) => boolean} */
  function onPick(pile, place) {
    if (!fixing) return false;
    const shows = place >= shown.view.piles[pile].down && pile !== "stock";
    if (shows) inOrder(() => fix({ pile, place }));
    return true;
  }

  screen.show([status, note, retry, palette.element], Object.values(tools), changeRules);
  screen.onKeys({
    Backspace: undo,
    "Ctrl+Z": undo,
    "Ctrl+Y": redo,
    "?": () => pick(UNKNOWN),
    P: follow,
  });
  addEventListener("focus", () => inOrder(catchUp), { signal: board.signal });
  draw();
  takeInput(board, {
    legal: () => (fixing ? [] : shown.legal),
    onMove: (moves) => inOrder(() => shown.legal.includes(moves) && enter(moves)),
    onPick,
  });
}
