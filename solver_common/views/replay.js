// Shows one of a replay's figures at a time. It knows nothing of either puzzle.
// `keyboard` is where keys are heard: the whole page, or in a notebook the replay alone.
function startReplay(replay, keyboard) {
  const figures = replay.querySelectorAll("figure.step");
  const outline = replay.querySelector(".outline");
  const links = outline.querySelectorAll("button");
  const slider = replay.querySelector("input");
  const speed = replay.querySelector("select");
  const status = replay.querySelector(".status");
  const button = (name) => replay.querySelector(`button[name=${name}]`);
  const last = figures.length - 1;
  const seconds = () => replay.dataset.seconds / speed.value;
  let shown = 0;
  let timer = null;

  function mark(isCurrent) {
    figures[shown].classList.toggle("current", isCurrent);
    links[shown - 1]?.setAttribute("aria-current", isCurrent ? "step" : "false");
    links[shown - 1]?.parentElement.classList.toggle("current", isCurrent);
  }

  function show(step, clicked = false) {
    replay.style.setProperty("--pace", `${seconds()}s`);
    replay.classList.toggle("advancing", step === shown + 1);
    mark(false);
    shown = step;
    mark(true);
    const caption = figures[shown].querySelector("figcaption");
    const explanation = links[shown - 1]?.parentElement.querySelector("p");
    const parts = [...caption.childNodes, ...(explanation ? [explanation] : [])];
    status.replaceChildren(...parts.map((part) => part.cloneNode(true)));
    slider.value = shown;
    slider.setAttribute("aria-valuetext", caption.firstChild.textContent);
    // A button that is really disabled would drop the focus, and the keys with it.
    for (const name of ["first", "back"]) button(name).setAttribute("aria-disabled", shown === 0);
    for (const name of ["next", "last"]) button(name).setAttribute("aria-disabled", shown === last);
    // scrollIntoView would scroll the page as well. A clicked step stays under the pointer.
    if (!clicked) outline.scrollTop = (links[shown - 1]?.offsetTop ?? 0) - outline.clientHeight / 3;
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    button("play").textContent = "Play";
  }

  function play() {
    show(shown === last ? 0 : shown + 1);
    if (shown === last || !replay.isConnected) return pause();
    timer = setTimeout(play, 1000 * seconds());
    button("play").textContent = "Pause";
  }

  function goTo(step, clicked = false) {
    pause();
    if (step !== shown && step >= 0 && step <= last) show(step, clicked);
  }

  const actions = {
    first: () => goTo(0),
    back: () => goTo(shown - 1),
    play: () => (timer === null ? play() : pause()),
    next: () => goTo(shown + 1),
    last: () => goTo(last),
  };
  const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "next", End: "last" };

  function onKey(event) {
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (modified || !Object.hasOwn(keys, event.key)) return;
    event.stopPropagation();
    if (event.key === " " && event.target.matches(".controls button")) return;
    event.preventDefault();
    actions[keys[event.key]]();
  }

  for (const [name, action] of Object.entries(actions)) button(name).onclick = action;
  for (const link of links) link.onclick = () => goTo(Number(link.dataset.step), true);
  slider.oninput = () => goTo(slider.valueAsNumber);
  // Only a button that was reached by Tab keeps the focus, and with it the space bar.
  replay.onclick = (event) => {
    if (event.detail && event.target.closest("button")) replay.focus({ preventScroll: true });
  };
  if (last > 0) keyboard.addEventListener("keydown", onKey);
  replay.classList.add("live");
  replay.classList.toggle("motionless", last === 0);
  show(0);
}
