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

// Cards are too many for the theme's search index, so its results offer the census's own search.
const query = document.querySelector("[data-md-component=search-query]");
const census = new URL("../../census/#scorecards", document.currentScript.src);
const offer = Object.assign(document.createElement("a"), { className: "ec-search-cards" });
for (const event of ["input", "focus"]) {
  query?.addEventListener(event, () => {
    const words = query.value.trim();
    census.search = new URLSearchParams({ search: words });
    Object.assign(offer, { href: census, textContent: `Look for “${words}” among the scorecards` });
    if (!words) offer.remove();
    else if (!offer.isConnected) document.querySelector(".md-search-result__meta")?.after(offer);
  });
}

try {
  const notice = document.querySelector(".ec-from-latest");
  if (notice && sessionStorage.getItem("evalcrit-came-from-latest")) {
    notice.hidden = false;
    // An anchor scrolls past the top of the page, so the notice goes to where the reader lands.
    const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    if (target?.matches("dt")) target.nextElementSibling.prepend(notice);
    else target?.after(notice);
  }
  sessionStorage.removeItem("evalcrit-came-from-latest");
} catch {
  // Storage is turned off.
}
