// A grid of cards is one stop for Tab, and the arrow keys move within it.
// Nothing is kept in the markup, which the server draws anew after every tap.
const GRID = ".picker, .in-hand";

const cardsOf = (grid) => [...grid.querySelectorAll("button, input")];

/** Read from the layout, since a narrow screen has fewer columns. */
function columnsAround(card) {
  const row = card.closest(".picker > div, .in-hand");
  return getComputedStyle(row).gridTemplateColumns.split(" ").length;
}

/** The nearest card in the key's direction that can be chosen. */
function neighbour(cards, card, key) {
  const columns = columnsAround(card);
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key];
  let place = cards.indexOf(card) + step;
  while (cards[place]?.disabled) place += step;
  return cards[place];
}

export function enableCardKeys() {
  // A played card is disabled and loses the focus, but the keys go on from its place.
  let focused = null;
  document.addEventListener("focusin", ({ target }) => {
    focused = target;
  });
  document.addEventListener("keydown", (event) => {
    const grid = focused?.closest(GRID);
    const inGrid = grid?.isConnected && (event.target === focused || focused.disabled);
    if (!inGrid || event.altKey || event.ctrlKey || event.metaKey) return;
    const cards = cardsOf(grid);
    if (event.key === "Tab") {
      // The browser's own step then leaves the grid from its edge.
      const free = cards.filter((card) => !card.disabled);
      free.at(event.shiftKey ? 0 : -1)?.focus({ preventScroll: true });
    } else if (event.key.startsWith("Arrow")) {
      event.preventDefault();
      neighbour(cards, focused, event.key)?.focus();
    }
  });
}
