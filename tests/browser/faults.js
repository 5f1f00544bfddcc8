// Lists what a reader would see to be wrong with a page, once every fold is open.
async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  for (const fold of all("article details")) fold.open = true;
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);

  const faults = [];
  const report = (fault, elements) =>
    faults.push(...elements.map((e) => `${fault}: ${(e.src ?? e.textContent).slice(0, 200)}`));
  report("broken image", all("article img").filter((image) => !image.naturalWidth));
  report("unrendered formula", all("article .math:not(:has(mjx-container))"));
  // MathJax draws a command that it does not know in red.
  report("bad formula", all("mjx-container:has(mjx-merror, mjx-mtext[style*='red'])"));
  report("stray markup", all("article :is(p, h1, h2, h3, dt)").filter((paragraph) => {
    const prose = paragraph.cloneNode(true);
    for (const part of prose.querySelectorAll("code, .math")) part.remove();
    return /\$\$|\$[^\s$\d][^$]*\$|\\[a-z]{2,}|:::|\*\*|\*[가-힣]|[가-힣]\*/.test(prose.textContent);
  }));
  report("code cut off", all("article p code").filter((code) =>
    code.getBoundingClientRect().right > code.closest("p").getBoundingClientRect().right + 2,
  ));
  report("sideways scroll", all("html, .bd-article-container").filter(
    (box) => box.scrollWidth > box.clientWidth + 1,
  ));
  return faults;
}
