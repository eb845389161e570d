// Opens report.html at a phone's width and a desk's, light and dark, and writes down what it sees.
const frames = [
  [360, "light"],
  [360, "dark"],
  [1280, "light"],
].map(([width, scheme]) => {
  const frame = document.createElement("iframe");
  Object.assign(frame, { src: "report.html", width, height: 20000 });
  frame.style.colorScheme = scheme;
  document.body.append(frame);
  return frame;
});

function measure({ contentWindow: page, contentDocument: report }) {
  const all = (selector) => [...report.querySelectorAll(selector)];
  const brightness = (colour) => Number(colour.match(/\d+/)[0]);
  const body = page.getComputedStyle(report.body);
  return {
    overflow: report.documentElement.scrollWidth - report.documentElement.clientWidth,
    contrast: brightness(body.backgroundColor) - brightness(body.color),
    headings: all("h2").map((heading) => heading.textContent),
    drawn: all("svg").filter(
      (svg) => svg.getBoundingClientRect().width > 250 && svg.getBBox().width > 0,
    ).length,
    smallest: Math.min(...all("svg text").map((text) => text.getBoundingClientRect().height)),
    active:
      all("script, img, link, iframe").length +
      page.performance.getEntriesByType("resource").length,
  };
}

addEventListener("load", () => {
  document.body.textContent = JSON.stringify(frames.map(measure))
    .replaceAll("<", "\\u003c")
    .replaceAll(">", "\\u003e");
});
