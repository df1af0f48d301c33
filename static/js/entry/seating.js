// Applies a seating that the server sent. Who deals, leads or sits out is not decided here.
import { seats, state, unwritten } from "./drafts.js";
import { seatNow } from "./players.js";

/** The seat that a waiting deal's dealer has now. */
export const dealerOf = (item) =>
  item && seatNow(item.dealer ?? item.fields.dealer, item.fields.seats, seats());

/** The seating with this `dealer`, or else the one that follows the deals in the outbox. */
export function comingSeating(dealer) {
  const seatings = JSON.parse(state().seatings);
  const indexOf = (seat) => seatings.findIndex((each) => String(each.dealer) === seat);
  if (dealer) return seatings[indexOf(dealer)];
  return seatings[(indexOf(dealerOf(unwritten().pop())) + 1) % seatings.length];
}

export function applySeating(root, seating) {
  const conditions = {
    "data-if-dealer": (seat) => seat === seating.dealer,
    "data-if-forehand": (seat) => seat === seating.forehand,
    "data-unless-out": (seat) => seat !== seating.out,
  };
  for (const [name, holds] of Object.entries(conditions)) {
    for (const part of root.querySelectorAll(`[${name}]`)) {
      part.hidden = !holds(Number(part.getAttribute(name)));
      // Safari shows a hidden option.
      if (part.matches("option")) part.disabled = part.hidden;
    }
  }
  const columns = root.querySelector(".columns");
  if (columns) columns.dataset.order = seating.order.join("");
}
