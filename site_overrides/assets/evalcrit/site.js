// Small things that every page does. All of them are optional.

// A registry that names no site_url leaves a bare path, and the browser knows where it is.
for (const code of document.querySelectorAll("code[data-path]")) {
  const { path, top } = code.dataset;
  code.textContent = code.textContent.split(path).join(new URL(top + path, location.href).href);
}

// The theme puts the manual's tables in boxes that scroll, which a keyboard must be able to reach.
addEventListener("load", () => {
  for (const box of document.querySelectorAll(".md-typeset__scrollwrap")) box.tabIndex = 0;
});

try {
  const notice = document.querySelector(".ec-from-latest");
  if (notice && sessionStorage.getItem("evalcrit-came-from-latest")) notice.hidden = false;
  sessionStorage.removeItem("evalcrit-came-from-latest");
} catch {
  // Storage is turned off.
}
