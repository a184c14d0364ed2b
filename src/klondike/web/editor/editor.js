// The editor: a position set up from the palette or from text, to be played, solved or shared.

import { takeInput } from "../board/input.js";
import { cardName, cardSign, pileName, UNKNOWN } from "../board/names.js";
import { button, iconButton } from "../dialog.js";
import { fill, h } from "../dom.js";
import { rulesName, t } from "../i18n.js";
import { announce } from "../messages.js";
import { recall, remember } from "../remembered.js";
import { followOpening } from "../screens/games.js";
import { offerText } from "../screens/share.js";
import { RequestError } from "../session.js";
import { askForDeal, faultText } from "./deal-text.js";
import { isRed, Palette } from "./palette.js";
import { playAlong } from "./play-along.js";
import { askForRules } from "./rules-form.js";
import { enable, openScreen, placesOf } from "./screen.js";

/** @import { Rules, Session, View } from "../types.js" */
/** @import { Slot } from "./screen.js" */

/**
 * @typedef {object} Shown
 * @property {{rules: Rules, piles: Record<string, string[]>, down: Record<string, number>,
 *   pass: number}} draft
 * @property {Slot} selected
 * @property {string[]} fitting the cards that the selected one can be, within a run
 * @property {boolean} needs_names whether a face-up card is unknown
 * @property {View} view
 * @property {Record<string, number>} left
 * @property {{reason: string, pile: string, card: string, message: string} | null} fault
 * @property {string} text
 * @property {string | null} link only of a position that is possible and complete
 */

const DRAFT = "editor draft";

/**
 * The draft that this browser had last, or a blank one.
 * @param {Session} session
 * @returns {Promise<Shown>}
 */
async function reopened({ request }) {
  try {
    return await request("editor/show", { draft: JSON.parse(recall(DRAFT) ?? "") });
  } catch (error) {
    if (error instanceof RequestError && error.code === "offline") throw error;
    return request("editor/show");
  }
}

/** @param {Shown} shown */
function statusText({ draft, selected, fault, link, needs_names, view }) {
  const pile = pileName(selected.pile, view);
  if (fault && !needs_names) return faultText(fault);
  if (link) return t("editor.complete");
  if (selected.pile === "stock") return t("editor.stock-how");
  if (selected.pile === "w") return t("editor.waste-how");
  if (view.piles[selected.pile].suit) return t("editor.top-how", { pile });
  const isAdding = selected.place === draft.piles[selected.pile].length;
  return t(isAdding ? "editor.run-how" : "editor.card-how", { pile });
}

/**
 * The cards of the selected pile, and a place after them to add one.
 * @param {Shown} shown
 * @param {(slot: Slot) => void} select
 */
function chips({ draft, selected: { pile, place: chosen } }, select) {
  return [...draft.piles[pile], null].map((card, place) => {
    const down = pile === "stock" || place < (draft.down[pile] ?? 0);
    const name = card ? cardName(card) : t("editor.add");
    const attributes = {
      type: "button",
      class: card ? `${isRed(card) ? "red" : ""} ${down ? "down" : ""}` : "add",
      "aria-label": card && down ? t("editor.face-down", { card: name }) : name,
      "aria-pressed": String(place === chosen),
      onclick: () => select({ pile, place }),
    };
    return h("button", attributes, card ? (card === UNKNOWN ? "?" : cardSign(card)) : "");
  });
}

/** @param {Session} session */
export async function openEditor(session) {
  const { request } = session;
  let shown = await reopened(session);
  /** @type {Shown[]} */
  const earlier = [];
  const screen = openScreen(session, "editor");
  const { board, inOrder, rules, status, say } = screen;

  /** @param {Shown} next */
  function accept(next) {
    earlier.push(shown);
    shown = next;
    draw();
  }

  /** @type {(kind: string, card?: string) => unknown} */
  const edit = (kind, card) =>
    inOrder(async () => {
      const { draft, selected, left, view } = shown;
      const { suit } = view.piles[selected.pile];
      if (card && !suit && !left[card]) return select(placesOf(card, draft.piles)[0]);
      if (!allowed()[kind === "put" && !card ? "unknown" : kind]) return;
      // A card for any foundation goes to its own.
      const own = Object.keys(view.piles).find((name) => view.piles[name].suit === card?.[1]);
      const slot = card && suit && own && suit !== card[1] ? { pile: own, place: 0 } : selected;
      accept(await request("editor/edit", { draft, ...slot, kind, card }));
      if (card) announce(cardName(card));
    });

  /** How many cards the selected pile's counter stands at, if it has one. */
  function counted() {
    const { draft, selected } = shown;
    return selected.pile === "w" ? draft.piles.w.length : draft.down[selected.pile];
  }

  /** @returns {Record<string, boolean>} */
  function allowed() {
    const { pile, place } = shown.selected;
    const remove = place < shown.draft.piles[pile].length;
    const unknown = !shown.view.piles[pile].suit;
    return { put: true, unknown, remove, more: counted() >= 0, fewer: counted() > 0 };
  }

  /** @param {Slot} selected */
  function select(selected) {
    shown = { ...shown, selected, fitting: [] };
    draw();
  }

  /** @param {string} pile its first card that needs a name is selected, or else its end */
  function selectPile(pile) {
    const { piles, down } = shown.draft;
    const place = piles[pile].indexOf(UNKNOWN, pile === "w" ? -1 : (down[pile] ?? 0));
    select({ pile, place: place < 0 ? piles[pile].length : place });
  }

  const undo = () =>
    inOrder(() => {
      shown = earlier.pop() ?? shown;
      draw();
    });
  const clear = () =>
    inOrder(async () => accept(await request("editor/show", { rules: shown.draft.rules })));

  function changeRules() {
    /** @type {Parameters<typeof askForRules>[1]} */
    const apply = (rules, pass_number) =>
      inOrder(async () =>
        accept(await request("editor/show", { draft: shown.draft, rules, pass_number })),
      );
    askForRules(shown.draft.rules, apply, shown.draft.pass);
  }

  const askForText = () =>
    askForDeal(
      { name: "position-text", title: t("editor.text"), go: t("editor.read"), rows: 11 },
      { label: t("editor.text-label"), value: shown.text, notes: [t("editor.text-note")] },
      async (text) => {
        const isUnfinished = shown.fault && text === shown.text;
        if (!isUnfinished) accept(await request("editor/read", { text, rules: shown.draft.rules }));
      },
    );

  async function solve() {
    const { draft } = shown;
    const isWanted = () => screen.element.isConnected && shown.draft === draft;
    const answer = await screen.think("solve-draft", { draft }, isWanted);
    if (answer) say(t(`editor.verdict.${answer.verdict}`, { count: answer.moves.length }));
  }

  function share() {
    const text = new URL(`?${shown.link}`, location.href).href;
    const note = t("editor.share-note");
    offerText({ title: t("editor.share"), note, label: t("share.label"), text });
  }

  async function play() {
    const game = { query: shown.link ?? "" };
    if (!(await session.send("game/open", game)) || !screen.element.open) return;
    screen.close();
    followOpening(session, game, session.state);
  }

  const along = () => inOrder(() => !shown.fault && playAlong(session, shown.draft, screen.close));

  /** @type {(id: string, run: () => unknown, kind?: string) => HTMLButtonElement} */
  const tool = (id, run, kind = "") =>
    button(t(`editor.${id}`), run, { "data-tool": id, class: kind });
  /** @type {(id: string, sign: string) => HTMLButtonElement} */
  const key = (id, sign) =>
    button(sign, () => edit(id), { "data-tool": id, "aria-label": t(`editor.${id}`) });
  const tools = {
    unknown: tool("unknown-card", () => edit("put")),
    fewer: key("fewer", "−"),
    more: key("more", "+"),
    remove: key("remove", "⌫"),
  };
  const offers = {
    stock: tool("stock", () => inOrder(() => selectPile("stock"))),
    solve: tool("solve", solve),
    share: tool("share", share),
  };
  const uses = {
    undo: iconButton("undo", t("editor.undo"), undo),
    clear: tool("clear", clear),
    text: tool("text", () => inOrder(askForText)),
    along: tool("along", along, "primary"),
    play: tool("play", play, "primary"),
  };
  uses.undo.dataset.tool = "undo";
  const count = h("output");
  const counter = h("div", { class: "counter" }, tools.fewer, count, tools.more);
  const strip = h("div", { class: "strip", role: "group" });
  const palette = new Palette(screen.element, (card) => edit("put", card), tools.unknown);

  function draw() {
    const { draft, selected, view, left, fault, link } = shown;
    remember(DRAFT, JSON.stringify(draft));
    board.draw(view, "layout");
    board.marks.clear();
    screen.mark(selected);
    const isWrong = !!fault && !shown.needs_names;
    if (isWrong && fault.pile in draft.piles) {
      const place = Math.max(draft.piles[fault.pile].lastIndexOf(fault.card), 0);
      screen.mark({ pile: fault.pile, place }, "bad");
    }
    status.classList.toggle("problem", isWrong);
    say(statusText(shown));
    rules.textContent = rulesName(draft.rules);
    strip.ariaLabel = pileName(selected.pile, view);
    counter.hidden = counted() === undefined;
    count.textContent = t(`editor.count-${selected.pile === "w" ? "all" : "down"}`, {
      count: counted() ?? 0,
    });

    const hadFocus = strip.matches(":focus-within");
    const cards = chips(shown, (slot) => inOrder(() => select(slot)));
    fill(strip, ...cards);
    const current = cards[selected.place];
    if (hadFocus) current.focus({ preventScroll: true });
    strip.scrollLeft = current.offsetLeft + current.offsetWidth - strip.clientWidth;

    palette.show(left, shown.fitting[0]?.[0]);
    const may = allowed();
    for (const [id, element] of Object.entries(tools)) enable(element, may[id]);
    enable(uses.undo, earlier.length);
    offers.stock.hidden =
      !!fault || selected.pile === "stock" || !draft.piles.stock.includes(UNKNOWN);
    for (const element of [offers.solve, offers.share, uses.play]) element.hidden = !link;
    uses.along.hidden = !!link;
    enable(uses.along, !fault);
  }

  const rows = [
    h("div", { class: "row" }, status, ...Object.values(offers)),
    h("div", { class: "row" }, counter, strip, tools.remove),
  ];
  screen.show([...rows, palette.element], Object.values(uses), changeRules);
  screen.onKeys({
    "?": () => edit("put"),
    "-": () => edit("fewer"),
    "=": () => edit("more"),
    Delete: () => edit("remove"),
    Backspace: undo,
    "Ctrl+Z": undo,
  });
  draw();
  takeInput(board, { onPick: (pile) => !!inOrder(() => selectPile(pile)) });
}
