for (const root of document.querySelectorAll(".replay:not([data-ready])")) {
  root.dataset.ready = "yes";
  const { shapes, frames } = JSON.parse(root.querySelector("script[type]").textContent);
  const [slider, picture, list] = ["input", "svg", "ol"].map((tag) => root.querySelector(tag));
  const lines = [...list.children];

  const show = (at) => {
    slider.value = at;
    const frame = Number(slider.value);
    const [told, drawn] = frames[frame];
    const before = frame ? frames[frame - 1][0] : 0;
    if (picture) picture.innerHTML = drawn.map((shape) => shapes[shape]).join("");
    lines.forEach((line, n) => (line.className = n >= told ? "later" : n >= before ? "now" : ""));
    const latest = lines[Math.max(told - 1, 0)];
    if (!latest) return;
    const round = Number(latest.dataset.round);
    root.querySelector("output").textContent = round ? `Round ${round}` : "";
    list.scrollTop = latest.offsetTop - list.clientHeight / 2;
  };

  slider.addEventListener("input", () => show(slider.value));
  for (const button of root.querySelectorAll("button")) {
    button.addEventListener("click", () => show(Number(slider.value) + Number(button.dataset.by)));
  }
  lines.forEach((line, n) => {
    line.addEventListener("click", () => show(frames.findIndex(([told]) => told > n)));
  });
  show(slider.value);
}
