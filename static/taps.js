// One tap, one effect. A second tap on the same spot is dropped, whatever lies there by now.
// A plain script in the head, so that it stands guard before anything on a new page can be tapped.
{
  const ECHO_MS = 800;
  const SPOT_PX = 22;
  const CONTROLS = "a, button, summary, label, select, input";
  const REPEATING = "[data-repeats], input:not([type=radio]):not([type=checkbox])";

  let last = null;
  let lastControl = null;
  let dropping = false;

  const stop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  const withShelf = (use) => {
    try {
      use(sessionStorage);
    } catch {
      // Without storage, the guard still holds within each page.
    }
  };

  const recall = () =>
    withShelf((shelf) => {
      last = JSON.parse(shelf.getItem("tap"));
    });

  const isEcho = (tap, control) => {
    if (!last || Math.abs(tap.at - last.at) > ECHO_MS || (tap.repeats && last.repeats))
      return false;
    const near = Math.hypot(tap.x - last.x, tap.y - last.y) <= SPOT_PX;
    return near || (control !== null && control === lastControl);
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
    };
    dropping = isEcho(tap, control);
    if (dropping) return stop(event);
    last = tap;
    lastControl = control;
    withShelf((shelf) => shelf.setItem("tap", JSON.stringify(tap)));
  };

  const onClick = (event) => {
    if (dropping && event.detail) stop(event);
    dropping = false;
  };

  recall();
  addEventListener("pageshow", recall);
  addEventListener("mousedown", onPress, true);
  addEventListener("click", onClick, true);
}
