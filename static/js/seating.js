// Applies a seating that the server sent. Who deals, leads or sits out is not decided here.
export function applySeating(root, seating) {
  const conditions = {
    "data-if-dealer": (seat) => seat === seating.dealer,
    "data-if-forehand": (seat) => seat === seating.forehand,
    "data-if-out": (seat) => seat === seating.out,
    "data-unless-out": (seat) => seat !== seating.out,
  };
  for (const [name, holds] of Object.entries(conditions)) {
    for (const part of root.querySelectorAll(`[${name}]`)) {
      part.hidden = !holds(Number(part.getAttribute(name)));
    }
  }
  const rows = root.querySelector(".rows");
  rows?.append(...seating.order.map((seat) => rows.querySelector(`[data-seat="${seat}"]`)));
}
