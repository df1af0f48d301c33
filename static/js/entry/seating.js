// Applies a seating that the server sent. Who deals, leads or sits out is not decided here.
import { state, unwritten } from "./drafts.js";

/** The seating with this `dealer`, or else the one that follows the deals in the outbox. */
export function comingSeating(dealer) {
  const seatings = JSON.parse(state().seatings);
  const indexOf = (person) => seatings.findIndex((each) => each.dealer === person);
  const next = (indexOf(unwritten().pop()?.dealer) + 1) % seatings.length;
  return seatings[indexOf(dealer)] ?? seatings[next];
}

export function applySeating(root, seating) {
  const conditions = {
    "data-if-dealer": (person) => person === seating.dealer,
    "data-if-forehand": (person) => person === seating.forehand,
    "data-unless-out": (person) => person !== seating.out,
  };
  for (const [name, holds] of Object.entries(conditions)) {
    for (const part of root.querySelectorAll(`[${name}]`)) {
      part.hidden = !holds(part.getAttribute(name));
    }
  }
  root.querySelector(".columns").dataset.order = seating.order.join(" ");
}
