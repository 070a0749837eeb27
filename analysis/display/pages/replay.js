for (const root of document.querySelectorAll(".replay:not([data-ready])")) {
  root.dataset.ready = "yes";
  const { shapes, frames } = JSON.parse(root.querySelector("script[type]").textContent);
  const [slider, picture, list] = ["input", "svg", "ol"].map((tag) => root.querySelector(tag));
  const lines = [...list.children];
  frames.at(-1)[0] = lines.length; // the last line says who won

  const follow = () => {
    const now = list.querySelectorAll(".now");
    if (!now.length) return list.scrollTo(0, 0);
    const [top, last] = [now[0].offsetTop, now[now.length - 1]];
    const bottom = last.offsetTop + last.offsetHeight;
    list.scrollTop = Math.max((top + bottom - list.clientHeight) / 2, bottom - list.clientHeight);
  };

  const show = (at = slider.valueAsNumber) => {
    slider.value = at;
    const frame = slider.valueAsNumber;
    const [told, round, drawn] = frames[frame];
    const before = frame ? frames[frame - 1][0] : 0;
    if (picture) picture.innerHTML = drawn.map((shape) => shapes[shape]).join("");
    lines.forEach((line, n) => (line.className = n >= told ? "later" : n >= before ? "now" : ""));
    root.querySelector("output").textContent = round ? `Round ${round}` : "";
    follow();
  };

  slider.addEventListener("input", () => show());
  for (const button of root.querySelectorAll("button")) {
    button.addEventListener("click", () => show(slider.valueAsNumber + Number(button.dataset.by)));
  }
  lines.forEach((line, n) => {
    line.addEventListener("click", () => show(frames.findIndex(([told]) => told > n)));
  });

  // The arrows go to the replay that is in view: the one in focus, or else the most central.
  const offCentre = (viewer) => {
    const { top, bottom } = viewer.getBoundingClientRect();
    const hidden = bottom <= 0 || top >= innerHeight;
    if (hidden) return Infinity;
    return viewer.contains(document.activeElement) ? -1 : Math.abs(top + bottom - innerHeight);
  };
  document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target !== document.body && !event.target.closest("a, .replay")) return;
    const nearest = Math.min(...[...document.querySelectorAll(".replay")].map(offCentre));
    if (event.defaultPrevented || nearest === Infinity || offCentre(root) > nearest) return;
    event.preventDefault();
    show(slider.valueAsNumber + by);
  });

  // After Back, a browser puts the slider where it was, and sends no event.
  addEventListener("pageshow", () => setTimeout(show));
  new ResizeObserver(follow).observe(list);
  show();
}
