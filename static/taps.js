// One tap, one effect. A second tap within the area of the control that was just tapped is dropped,
// whatever lies there by now, and so is any tap on a control that waits for its answer.
// A plain script in the head, so that it runs before anything on a new page can be tapped.
{
  const DOUBLE_TAP_MS = 800;
  // A late answer changes the page under a finger that is already on its way.
  const AFTER_ANSWER_MS = 400;
  // A form whose answer never comes, or whose loading was stopped, may be sent again after this.
  const PATIENCE_MS = 10000;
  // Nobody reads a new screen and aims at one of its keys as soon as this.
  const REFLEX_MS = 350;
  const DRIFT_PX = 22;
  const CONTROLS = "a, button, summary, label, select, input";
  const REPEATING = "[data-repeats], input:not([type=radio]):not([type=checkbox])";

  let last = null;
  let lastControl = null;
  let lastKey = null;
  let dropping = false;
  let submitTimer = null;

  const stop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  const withStorage = (use) => {
    try {
      use(sessionStorage);
    } catch {
      // Without storage, the guard still holds within each page.
    }
  };

  const remember = (tap) => {
    last = tap;
    withStorage((storage) => storage.setItem("tap", JSON.stringify(tap)));
  };

  const isSecondTap = (tap, control) => {
    const gap = last && Math.abs(tap.at - last.at);
    if (!last || gap > DOUBLE_TAP_MS) return false;
    const { left, right, top, bottom } = last.area ?? {};
    const within = left <= tap.x && tap.x <= right && top <= tap.y && tap.y <= bottom;
    // A swallowed digit would be a wrong score, so one is dropped only if it came under the finger.
    if (tap.repeats) return !last.repeats && within && gap < REFLEX_MS;
    const near = Math.hypot(tap.x - last.x, tap.y - last.y) <= DRIFT_PX;
    return within || near || (control !== null && control === lastControl);
  };

  // A tap and a click both begin with this event, and scrolling or a key does not.
  const onPress = (event) => {
    const control = event.target.closest(CONTROLS);
    const tap = {
      x: event.clientX,
      y: event.clientY,
      // When the finger fell, however busy the phone has been since.
      at: Date.now() - (performance.now() - event.timeStamp),
      repeats: event.target.closest(REPEATING) !== null,
      area: control?.getBoundingClientRect(),
      awaitsAnswer: control?.type === "submit",
    };
    lastKey = null;
    dropping = isSecondTap(tap, control);
    if (dropping) return stop(event);
    lastControl = control;
    remember(tap);
  };

  // Enter or the space bar twice running is a double tap too, wherever the focus has gone between.
  const onKey = (event) => {
    const isAgain = event.key === lastKey?.key && event.timeStamp - lastKey.at < DOUBLE_TAP_MS;
    const presses = ["Enter", " "].includes(event.key) && event.target.closest("a, button");
    if (isAgain && presses && !event.target.closest(REPEATING)) stop(event);
    lastKey = { key: event.key, at: event.timeStamp };
  };

  const onClick = (event) => {
    const waits = event.target.closest(".pending:not([data-repeats])");
    if ((dropping && event.detail) || waits) stop(event);
    dropping = false;
  };

  const onAnswer = () => {
    if (!last?.awaitsAnswer || Date.now() - last.at > PATIENCE_MS) return;
    const at = Math.max(last.at, Date.now() - DOUBLE_TAP_MS + AFTER_ANSWER_MS);
    remember({ ...last, at, awaitsAnswer: false });
  };

  const endWaiting = () => {
    clearTimeout(submitTimer);
    submitTimer = null;
    for (const button of document.querySelectorAll(".pending")) button.classList.remove("pending");
  };

  const onSubmit = (event) => {
    if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
    if (submitTimer) return event.preventDefault();
    submitTimer = setTimeout(endWaiting, PATIENCE_MS);
    event.submitter?.classList.add("pending");
  };

  const onNewPage = () => {
    withStorage((storage) => {
      last = JSON.parse(storage.getItem("tap"));
    });
    onAnswer();
  };

  onNewPage();
  // Back may bring the page as it was left, with its form still waiting.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    onNewPage();
    endWaiting();
  });
  addEventListener("mousedown", onPress, true);
  addEventListener("keydown", onKey, true);
  addEventListener("click", onClick, true);
  addEventListener("submit", onSubmit);
  document.addEventListener("outbox", onAnswer);
}
